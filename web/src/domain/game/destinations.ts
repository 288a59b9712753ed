// Where a player's pieces may go, as far as that player can know. These are the board's hints.

import { isInSight } from '../../core/chess/fog';
import { defendedBy, geometricMoves } from '../../core/chess/geometry';
import { parsePlacement, piecesOf, type Placement } from '../../core/chess/placement';
import { replay as replayOf, type Replay } from '../../core/chess/replay';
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
  if (frame.view.visible) return movesInFog(frame.view, from);

  const isPawnCapture = (to: Square) => own.get(from)?.type === 'p' && fileOf(to) !== fileOf(from);
  if (frame.mustCaptureWithPawn) return moves.filter(isPawnCapture);
  return frame.cannotCaptureWithPawn ? moves.filter((to) => !isPawnCapture(to)) : moves;
}

function movesInFog(view: Frame['view'], from: Square): Square[] {
  const fen = [view.board, view.toMove, view.castling || '-', view.enPassant ?? '-'].join(' ');
  const moves = replayOf(fen, [], 'fog')?.legalMoves.get(from) ?? [];
  return moves.filter((to) => isInSight(from, to, view.visible ?? []));
}
