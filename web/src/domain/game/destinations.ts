// Where a player's pieces may go, as far as that player can know. These are the board's hints.

import { defendedBy, geometricMoves } from '../../core/chess/geometry';
import { parsePlacement, piecesOf, type Placement } from '../../core/chess/placement';
import type { Replay } from '../../core/chess/replay';
import { fileOf, type Square } from '../../core/chess/square';
import type { Frame } from '../../core/protocol/frames';

export function ownPieces({ you, view }: Frame): Placement {
  return you ? piecesOf(parsePlacement(view.board), you) : new Map();
}

/** On the opponent's turn these are the premoves, which include recaptures on own pieces' squares. */
export function destinations(frame: Frame, replay: Replay | null, from: Square): readonly Square[] {
  const own = ownPieces(frame);
  const moves = geometricMoves(own, frame.view.castling, from);
  if (frame.view.toMove !== frame.you) return [...moves, ...defendedBy(own, from)];
  if (replay) return replay.legalMoves.get(from) ?? [];

  const isPawnCapture = (to: Square) => own.get(from)?.type === 'p' && fileOf(to) !== fileOf(from);
  if (frame.mustCaptureWithPawn) return moves.filter(isPawnCapture);
  return frame.cannotCaptureWithPawn ? moves.filter((to) => !isPawnCapture(to)) : moves;
}
