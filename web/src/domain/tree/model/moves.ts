import { castlingSide, type Position } from 'chessops/chess';
import { makeFen } from 'chessops/fen';
import { makeSanAndPlay, parseSan } from 'chessops/san';
import type { NormalMove } from 'chessops/types';
import { kingCastlesTo, makeSquare, opposite, parseUci, squareRank } from 'chessops/util';
import { positionOf, type Variant } from '../../../core/chess/variant';
import type { GameNode, MoveInput } from './contract';

/** A legal move, with the position after it. */
export type Played = Pick<GameNode, 'fen' | 'from' | 'to'> & { readonly san: string };

const NULL_MOVES = ['--', 'Z0', '0000', '@@@@'];
const COORDINATES = /^([a-h][1-8])[-x]?([a-h][1-8])=?([qrbn])?[+#]?$/i;
const FIGURINES = '♔♕♖♗♘♚♛♜♝♞';

/**
 * Plays one move. Returns null if it is illegal, ambiguous or malformed, or if the FEN is invalid.
 */
export function play(fen: string, input: MoveInput, variant: Variant = 'chess'): Played | null {
  const position = positionOf(fen, variant);
  if (!position) return null;
  const text = typeof input === 'string' ? input : input.from + input.to + (input.promotion ?? '');
  if (NULL_MOVES.includes(text)) return pass(position);

  const move = readCoordinates(position, text) ?? parseSan(position, plainSan(text));
  if (!move || !('from' in move)) return null;
  const castling = castlingSide(position, move);
  const to = castling ? kingCastlesTo(position.turn, castling) : move.to;
  const san = makeSanAndPlay(position, move);
  return { san, from: makeSquare(move.from), to: makeSquare(to), fen: makeFen(position.toSetup()) };
}

/** Plays the moves in order, and stops before the first illegal one. */
export function playLine(fen: string, moves: readonly MoveInput[], variant?: Variant): Played[] {
  const line: Played[] = [];
  for (const move of moves) {
    const played = play(line.at(-1)?.fen ?? fen, move, variant);
    if (!played) break;
    line.push(played);
  }
  return line;
}

/** Returns the move in UCI, which is `0000` for a null move. */
export function uciOf({ san, from, to }: Pick<GameNode, 'san' | 'from' | 'to'>): string {
  const promotion = /=([QRBN])/.exec(san ?? '')?.[1]?.toLowerCase() ?? '';
  return from && to ? from + to + promotion : '0000';
}

function pass(position: Position): Played | null {
  if (position.isCheck()) return null;
  const fen = makeFen({
    ...position.toSetup(),
    turn: opposite(position.turn),
    epSquare: undefined,
    halfmoves: position.halfmoves + 1,
    fullmoves: position.fullmoves + (position.turn === 'black' ? 1 : 0),
  });
  return { san: '--', from: null, to: null, fen };
}

function readCoordinates(position: Position, text: string): NormalMove | undefined {
  const parts = COORDINATES.exec(text)?.slice(1);
  const move = parts && parseUci(parts.join('').toLowerCase());
  if (!move || !('from' in move) || !position.isLegal(move)) return undefined;
  // chessops treats any two-square king move as castling, even one that leaves the rank.
  const leavesRank = squareRank(move.from) !== squareRank(move.to);
  return castlingSide(position, move) && leavesRank ? undefined : move;
}

function plainSan(text: string): string {
  return text
    .replace(/[♙♟]/, '')
    .replace(/[♔-♞]/g, (figurine) => 'KQRBN'.charAt(FIGURINES.indexOf(figurine) % 5))
    .replace(/[–—]/g, '-')
    .replace(/^[0o]-[0o](-[0o])?/, (castling) => castling.replace(/[0o]/g, 'O'))
    .replace(/(e\.p\.)?[+#]*$/, '');
}
