import { COLOR_NAMES } from '../../../core/chess/piece';
import type { Fault } from '../../../widgets/components/base/verdict';
import type { FairPly } from '../../../core/protocol/review';

export type Finding = 'sound' | 'bad' | 'lucky' | 'unlucky' | 'unsure';

interface Label {
  readonly headline: string;
  /** The row's heading in the summary table. */
  readonly row: string;
  /** The kind of engine fault whose colour is used. */
  readonly tone?: Fault;
}

export const FINDINGS: Readonly<Record<Finding, Label>> = {
  bad: { headline: 'A bad move', row: 'Bad', tone: 'blunder' },
  lucky: { headline: 'Lucky', row: 'Bad, but lucky', tone: 'mistake' },
  unlucky: { headline: 'Only unlucky', row: 'Only unlucky', tone: 'inaccuracy' },
  unsure: { headline: 'Too close to call', row: 'Unsure' },
  sound: { headline: 'Sound', row: 'Sound' },
};

export function findingOf({ verdict, luck }: FairPly): Finding {
  return luck ?? verdict;
}

export function headlineOf(judged: FairPly): string {
  return hasEnoughSamples(judged) ? FINDINGS[findingOf(judged)].headline : 'Not judged';
}

/** Why the move got its verdict, in a sentence or two. */
export function explain(judged: FairPly): string {
  const { by, samples, loss, margin } = judged;
  const knew = `what ${COLOR_NAMES[by]} knew`;
  if (!hasEnoughSamples(judged))
    return `Too few positions were found that fit ${knew} and allow this move.`;

  const cost = `${percent(loss)}\u00a0±\u00a0${percent(margin)} points of winning chance`;
  switch (findingOf(judged)) {
    case 'sound':
      return `A reasonable move on ${knew}.`;
    case 'unlucky':
      return `Reasonable on ${knew}. It went wrong because of what was hidden.`;
    case 'bad':
      return `On ${knew}, it gave up ${cost}.`;
    case 'lucky':
      return `On ${knew}, it gave up ${cost}, but it happened to work.`;
    case 'unsure':
      return `On ${knew}, it gave up ${cost}, over ${samples} positions that disagree.`;
  }
}

/** With too few samples the server gives a margin as wide as the whole scale. */
function hasEnoughSamples({ margin }: FairPly): boolean {
  return margin < 1;
}

function percent(chance: number): number {
  return Math.round(chance * 100);
}
