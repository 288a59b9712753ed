// A verdict and its plan in words.

import { msg, str } from '@lit/localize';
import { formatList } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import { ANY, type FairPly } from '../../core/protocol/coach';
import { tryName, type Turn } from './turn';

export type Finding = FairPly['verdict'] | NonNullable<FairPly['luck']>;

const HEADLINES: Readonly<Record<Finding, string>> = {
  bad: msg('A bad move.'),
  lucky: msg('A bad move, though it happened to work.'),
  unlucky: msg('Sound. It went wrong only because of what was hidden.'),
  unsure: msg('Doubtful.'),
  sound: msg('Sound, on what could be known.'),
};

export function findingOf({ verdict, luck }: FairPly): Finding {
  return luck ?? verdict;
}

export function headlineOf(judged: FairPly): string {
  return HEADLINES[findingOf(judged)];
}

/** Against a lone king the cost is in moves, which the reason gives. */
export function costOf({ verdict, loss, reasons }: FairPly): string {
  const points = Math.round(100 * loss);
  if (verdict === 'sound' || points === 0 || reasons[0]?.kind === 'slow_mate') return '';
  return plural(points, {
    one: msg(str`It gave up about ${points} win in 100.`),
    other: msg(str`It gave up about ${points} wins in 100.`),
  });
}

export function chanceOfMover({ by, chance }: FairPly): number {
  return by === 'w' ? chance : 1 - chance;
}

export function triesIn(plan: readonly string[]): string[] {
  return plan.filter((step) => step !== ANY);
}

export function planInWords(plan: readonly string[], turn: Turn): string {
  const [first, ...rest] = triesIn(plan).map((uci) => tryName(uci, turn));
  if (!first) return '';
  const others = rest.length > 1 ? msg(str`${formatList(rest)}, in that order`) : rest[0];
  return [
    plan[0] === ANY && msg('Ask “Any?” first.'),
    others ? msg(str`Try ${first}. If that is refused, try ${others}.`) : msg(str`Play ${first}.`),
    others && priceOfRefusal(turn),
  ]
    .filter(Boolean)
    .join(' ');
}

function priceOfRefusal({ ruleset }: Turn): string {
  if (ruleset?.touchMove)
    return msg('A refusal costs no turn, but that piece must move if it can.');
  return ruleset?.failedTries === 'heard'
    ? msg('A refusal costs no turn, though the opponent hears it.')
    : msg('A refusal costs nothing.');
}

/** Whether a turn that was played again is about as good as the coach's own plan. */
export function isGoodEnough({ verdict, reasons }: FairPly): boolean {
  return verdict === 'sound' && reasons.every(({ kind }) => kind === 'ruled_out');
}
