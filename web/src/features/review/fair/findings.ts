import { msg, str } from '@lit/localize';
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

const SOUND = msg('Sound', { id: 'verdict-sound' });

export const FINDINGS: Readonly<Record<Finding, Label>> = {
  bad: { headline: msg('A bad move'), row: msg('Bad'), tone: 'blunder' },
  lucky: { headline: msg('Lucky'), row: msg('Bad, but lucky'), tone: 'mistake' },
  unlucky: { headline: msg('Only unlucky'), row: msg('Only unlucky'), tone: 'inaccuracy' },
  unsure: { headline: msg('Too close to call'), row: msg('Unsure') },
  sound: { headline: SOUND, row: SOUND },
};

export function findingOf({ verdict, luck }: FairPly): Finding {
  return luck ?? verdict;
}

export function headlineOf(judged: FairPly): string {
  return hasEnoughSamples(judged) ? FINDINGS[findingOf(judged)].headline : msg('Not judged');
}

/** Why the move got its verdict, in a sentence or two. */
export function explain(judged: FairPly): string {
  const { by, samples, loss, margin } = judged;
  if (!hasEnoughSamples(judged))
    return {
      w: msg('Too few positions were found that fit what White knew and allow this move.'),
      b: msg('Too few positions were found that fit what Black knew and allow this move.'),
    }[by];
  const cost = `${percent(loss)}\u00a0±\u00a0${percent(margin)}`;
  switch (findingOf(judged)) {
    case 'sound':
      return {
        w: msg('A reasonable move on what White knew.'),
        b: msg('A reasonable move on what Black knew.'),
      }[by];
    case 'unlucky':
      return {
        w: msg('Reasonable on what White knew. It went wrong because of what was hidden.'),
        b: msg('Reasonable on what Black knew. It went wrong because of what was hidden.'),
      }[by];
    case 'bad':
      return {
        w: msg(str`On what White knew, it gave up ${cost} points of winning chance.`),
        b: msg(str`On what Black knew, it gave up ${cost} points of winning chance.`),
      }[by];
    case 'lucky':
      return {
        w: msg(
          str`On what White knew, it gave up ${cost} points of winning chance, but it happened to work.`,
        ),
        b: msg(
          str`On what Black knew, it gave up ${cost} points of winning chance, but it happened to work.`,
        ),
      }[by];
    case 'unsure':
      return {
        w: msg(
          str`On what White knew, it gave up ${cost} points of winning chance, over ${samples} positions that disagree.`,
        ),
        b: msg(
          str`On what Black knew, it gave up ${cost} points of winning chance, over ${samples} positions that disagree.`,
        ),
      }[by];
  }
}

/** With too few samples the server gives a margin as wide as the whole scale. */
function hasEnoughSamples({ margin }: FairPly): boolean {
  return margin < 1;
}

function percent(chance: number): number {
  return Math.round(chance * 100);
}
