import type { Color } from '../../../core/chess/piece';
import { callFor, type Call } from '../../../domain/moderator/calls';
import type { Ruleset } from '../../../core/protocol/frames';
import type { ReviewCall } from '../../../core/protocol/review';

/** Whose view of a blind game is shown: one player's, or the whole board. */
export type Viewpoint = Color | 'whole';

export type LabelledCall = ReviewCall & { readonly label: Call };

/**
 * The calls for one position: those about the move that led to it, then the failed tries from it.
 */
export type PositionCalls = readonly LabelledCall[];

/** Groups the calls by position. The result is indexed by ply. */
export function groupCallsByPosition(
  calls: readonly ReviewCall[],
  ruleset?: Ruleset,
): PositionCalls[] {
  const callsByPosition: LabelledCall[][] = [[]];
  for (const call of calls) {
    const label = callFor(call, { mode: 'blind', truth: null, ruleset });
    if (label.kind === 'move') callsByPosition.push([]);
    callsByPosition.at(-1)?.push({ ...call, label });
  }
  return callsByPosition;
}

/**
 * Keeps the calls that were addressed to this viewpoint, and hides the squares of the opponent's
 * tries.
 */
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
