import type { Position } from 'chessops/chess';
import { chessgroundDests } from 'chessops/compat';
import { makeBoardFen } from 'chessops/fen';
import { makeSanAndPlay } from 'chessops/san';
import { parseSquare, parseUci } from 'chessops/util';
import type { Diagram } from './diagram';
import type { Color } from './piece';
import { squaresOf, type Move, type Square } from './square';
import { positionOf, type Variant } from './variant';

export interface PlayedMove {
  readonly san: string;
  readonly by: Color;
  readonly number: number;
}

export interface Replay {
  readonly moves: readonly PlayedMove[];
  /** The position at the start and after each move. */
  readonly diagrams: readonly Diagram[];
  /** The legal destinations in the last position, by piece. */
  readonly legalMoves: ReadonlyMap<Square, readonly Square[]>;
}

/** Plays UCI moves from a start position. Returns null if either cannot be read. */
export function replay(
  startFen: string,
  ucis: readonly string[],
  variant: Variant = 'chess',
): Replay | null {
  const position = positionOf(startFen, variant);
  if (!position) return null;

  const moves: PlayedMove[] = [];
  const diagrams = [diagramOf(position, null)];
  for (const uci of ucis) {
    const move = parseUci(uci);
    if (!move) return null;
    const mover = { by: turnOf(position), number: position.fullmoves };
    moves.push({ ...mover, san: makeSanAndPlay(position, move) });
    diagrams.push(diagramOf(position, squaresOf(uci)));
  }
  return { moves, diagrams, legalMoves: legalMovesOf(position) };
}

function turnOf(position: Position): Color {
  return position.turn === 'white' ? 'w' : 'b';
}

function diagramOf(position: Position, lastMove: Move | null): Diagram {
  const inCheck = position.isCheck() ? turnOf(position) : null;
  return { board: makeBoardFen(position.board), lastMove, inCheck };
}

function legalMovesOf(position: Position): Replay['legalMoves'] {
  // chessops also lists castling as the king taking its own rook. The server does not accept that.
  const isFree = (square: Square) => !position.board[position.turn].has(parseSquare(square));
  return new Map([...chessgroundDests(position)].map(([from, to]) => [from, to.filter(isFree)]));
}
