import type { Color } from '../../../core/chess/piece';
import { callFor, type Call } from '../../../domain/moderator/calls';
import type { ReviewCall } from '../../../core/protocol/review';

/** Through one player's eyes, or with everything in view. */
export type Viewpoint = Color | 'whole';

export type LabelledCall = ReviewCall & { readonly label: Call };

/** What was said while one position stood: of the move that made it, then of tries to leave it. */
export type PositionCalls = readonly LabelledCall[];

/** By ply. */
export function groupCallsByPosition(calls: readonly ReviewCall[]): PositionCalls[] {
  const callsByPosition: LabelledCall[][] = [[]];
  for (const call of calls) {
    const label = callFor(call, { mode: 'blind', truth: null });
    if (label.kind === 'move') callsByPosition.push([]);
    callsByPosition.at(-1)?.push({ ...call, label });
  }
  return callsByPosition;
}

/** A player hears of the other's attempts, but never their squares, and of a house bot's nothing. */
export function callsVisibleTo(
  positionCalls: PositionCalls | undefined,
  viewpoint: Viewpoint,
): PositionCalls {
  if (viewpoint === 'whole') return positionCalls ?? [];
  return (positionCalls ?? [])
    .filter(({ audience }) => audience === 'both' || audience === viewpoint)
    .map((call) => (call.by === viewpoint ? call : { ...call, from: null, to: null }));
}

/** The attempts that can be drawn, in the order in which they are numbered. */
export function attemptsIn(positionCalls: PositionCalls): PositionCalls {
  return positionCalls.filter(({ from }) => from !== null);
}
