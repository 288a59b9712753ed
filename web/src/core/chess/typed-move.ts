import { msg, str } from '@lit/localize';
import type { Promotion } from './piece';
import type { Placement } from './placement';
import { isSquare, shift, type Move, type Square } from './square';

const COORDINATES = /^([a-h][1-8])([a-h][1-8])([qrbn])?$/;
const PIECE_MOVE = /^([kqrbn])([a-h]?[1-8]?)([a-h][1-8])$/;
const PAWN_MOVE = /^([a-h]?)([a-h][1-8])([qrbn])?$/;
const CASTLING = /^[o0]{2,3}$/;

export interface Mover {
  readonly own: Placement;
  readonly touched: Square | null;
  readonly destinations: (from: Square) => readonly Square[];
}

export type TypedMoveResult = { readonly move: Move } | { readonly problem: string };

/**
 * Parses `e2e4`, `Nf3` or `O-O`, in either case.
 *
 * Coordinates are not checked here: the moderator judges them. The short forms name no starting
 * square, so they must fit exactly one of the mover's pieces.
 */
export function readTypedMove(typed: string, mover: Mover): TypedMoveResult {
  const text = typed.replace(/[\s\-x=+#]/gi, '');
  const lower = text.toLowerCase();

  const coordinates = COORDINATES.exec(lower);
  if (coordinates) {
    const [, from, to, promotion] = coordinates;
    return { move: { from, to, promotion } as Move };
  }

  const readings = CASTLING.test(lower) ? [castlings(text, mover)] : algebraicReadings(text, mover);
  if (readings.length === 0) return { problem: msg('Type a move like e2e4, Nf3 or O-O.') };

  const isPlayable = ({ from, to }: Move) =>
    (mover.touched ?? from) === from && mover.destinations(from).includes(to);
  const [move, another] =
    readings.map((moves) => moves.filter(isPlayable)).find((moves) => moves.length > 0) ?? [];
  if (!move) {
    return { problem: msg('No piece that you may move goes there. Try both squares: e2e4.') };
  }
  if (!another) return { move };
  return { problem: msg(str`Which one? Type both squares, like ${move.from + move.to}.`) };
}

/** Whether the text is the question "Any?", as its button has it or in English. */
export function asksAny(typed: string): boolean {
  const lettersOf = (text: string) => text.toLowerCase().replace(/[\s?¿]/g, '');
  return ['any', lettersOf(msg('Any?'))].includes(lettersOf(typed));
}

function castlings(text: string, { own }: Mover): Move[] {
  return [...own].flatMap(([from, piece]) => {
    const to = shift(from, [text.length === 2 ? 2 : -2, 0]);
    return piece.type === 'k' && to ? [{ from, to }] : [];
  });
}

/** What the text may mean, the likelier reading first. Only a leading b has two: file or bishop. */
function algebraicReadings(text: string, { own }: Mover): Move[][] {
  const lower = text.toLowerCase();
  const [byPawn, byPiece] = [pawnMoves(lower, own), pieceMoves(lower, own)];
  if (!byPawn || !byPiece) return [byPawn, byPiece].filter((moves) => moves !== null);
  // Text that is all in capitals, such as BXC4, does not say which is meant.
  if (text === text.toUpperCase()) return [[...byPawn, ...byPiece]];
  return text.startsWith('B') ? [byPiece] : [byPawn, byPiece];
}

function pawnMoves(text: string, own: Placement): Move[] | null {
  const [, capturesFrom = '', to, promotion] = PAWN_MOVE.exec(text) ?? [];
  if (!isSquare(to) || capturesFrom === to.charAt(0)) return null;
  return squaresWith(own, 'p', capturesFrom || to.charAt(0)).map((from) => ({
    from,
    to,
    promotion: promotion as Promotion | undefined,
  }));
}

function pieceMoves(text: string, own: Placement): Move[] | null {
  const [, type = '', origin = '', to] = PIECE_MOVE.exec(text) ?? [];
  return isSquare(to) ? squaresWith(own, type, origin).map((from) => ({ from, to })) : null;
}

/** `origin` is a file, a rank, both or neither. */
function squaresWith(own: Placement, type: string, origin: string): Square[] {
  return [...own.keys()].filter((from) => own.get(from)?.type === type && from.includes(origin));
}
