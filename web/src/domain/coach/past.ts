import type { Diagram } from '../../core/chess/diagram';
import type { Color } from '../../core/chess/piece';
import { parsePlacement, piecesOf } from '../../core/chess/placement';
import { replay, type PlayedMove } from '../../core/chess/replay';
import type { Square } from '../../core/chess/square';
import type { Frame } from '../../core/protocol/frames';
import type { ArchiveRecord } from '../../core/protocol/review';
import { halfView } from '../game/half-view';
import { variantIn } from '../game/modes';

/** The moves before a turn that is played again, as its player remembers them. */
export interface Past {
  /** Their own by name. The opponent's have only the square of any piece that they took. */
  readonly moves: readonly PlayedMove[];
  readonly diagrams: readonly Diagram[];
  /** Where the opponent's last move took a piece. */
  readonly lostOn?: Square;
}

export function pastOf({ startFen, moves }: ArchiveRecord, frame: Frame, you: Color): Past {
  const whole = replay(startFen, moves.slice(0, frame.view.ply), variantIn(frame));
  const diagrams = (whole?.diagrams ?? []).map((diagram) => halfView(diagram, you, frame));
  const own = diagrams.map(({ board }) => piecesOf(parsePlacement(board), you));
  const lostTo = (ply: number) =>
    [...(own[ply]?.keys() ?? [])].find((at) => !own[ply + 1]?.has(at));
  return {
    moves: (whole?.moves ?? []).map((move, ply) => {
      const lost = lostTo(ply);
      return move.by === you ? move : { ...move, san: lost ? `×${lost}` : '' };
    }),
    diagrams,
    lostOn: lostTo(frame.view.ply - 1),
  };
}
