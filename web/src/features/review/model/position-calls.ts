import type { Color } from '../../../core/chess/piece';
import { callFor, type Call } from '../../../domain/moderator/calls';
import type { SpokenCall } from '../../../core/protocol/review';

/** Through one player's eyes, or with everything in view. */
export type Sight = Color | 'whole';

export type Utterance = SpokenCall & { readonly said: Call };

/** What was said while one position stood: of the move that made it, then of tries to leave it. */
export type Moment = readonly Utterance[];

/** By ply. */
export function momentsOf(calls: readonly SpokenCall[]): Moment[] {
  const moments: Utterance[][] = [[]];
  for (const call of calls) {
    const said = callFor(call, { mode: 'blind', truth: null });
    if (said.kind === 'move') moments.push([]);
    moments.at(-1)?.push({ ...call, said });
  }
  return moments;
}

/** A player hears of the other's attempts, but never their squares, and of a house bot's nothing. */
export function witnessed(moment: Moment | undefined, sight: Sight): Moment {
  if (sight === 'whole') return moment ?? [];
  return (moment ?? [])
    .filter(({ audience }) => audience === 'both' || audience === sight)
    .map((call) => (call.by === sight ? call : { ...call, from: null, to: null }));
}

/** The attempts that can be drawn, in the order in which they are numbered. */
export function attemptsIn(moment: Moment): Moment {
  return moment.filter(({ from }) => from !== null);
}
