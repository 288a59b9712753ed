import type { Promotion } from './piece';
import type { Placement } from './placement';
import { fileOf, shift, type Move, type Square } from './square';

const COORDINATES = /^([a-h][1-8])([a-h][1-8])([qrbn])?$/;
// A lower-case b means the b-file, so the bishop is the one piece that must be upper case.
const ALGEBRAIC = /^([KQRBNkqrn])?([a-h]?[1-8]?)([a-h][1-8])([QRBNqrbn])?$/;
const CASTLING = /^[o0]{2,3}$/;

export interface Mover {
  readonly own: Placement;
  readonly touched: Square | null;
  readonly destinations: (from: Square) => readonly Square[];
}

export type TypedMoveResult = { readonly move: Move } | { readonly problem: string };

/**
 * Parses `e2e4`, `Nf3` or `O-O`.
 *
 * Coordinates are not checked here: the moderator judges them. The short forms name no starting
 * square, so they must fit exactly one of the mover's pieces.
 */
export function readTypedMove(typed: string, mover: Mover): TypedMoveResult {
  const text = typed.replace(/[\s\-x=+#]/g, '');
  const lower = text.toLowerCase();

  const coordinates = COORDINATES.exec(lower);
  if (coordinates) {
    const [, from, to, promotion] = coordinates;
    return { move: { from, to, promotion } as Move };
  }

  const candidates = CASTLING.test(lower) ? castlings(text, mover) : algebraicMoves(text, mover);
  if (!candidates) return { problem: 'Type a move like e2e4, Nf3 or O-O.' };

  const [move, another] = candidates.filter(
    ({ from, to }) => (mover.touched ?? from) === from && mover.destinations(from).includes(to),
  );
  if (!move) return { problem: 'No piece that you may move goes there. Try both squares: e2e4.' };
  if (another) return { problem: `Which one? Type both squares, like ${move.from}${move.to}.` };
  return { move };
}

function castlings(text: string, { own }: Mover): Move[] {
  return [...own].flatMap(([from, piece]) => {
    const to = shift(from, [text.length === 2 ? 2 : -2, 0]);
    return piece.type === 'k' && to ? [{ from, to }] : [];
  });
}

function algebraicMoves(text: string, { own }: Mover): Move[] | null {
  const match = ALGEBRAIC.exec(text);
  if (!match) return null;
  const type = match[1]?.toLowerCase() ?? 'p';
  const origin = match[2] ?? '';
  const to = match[3] as Square;
  const promotion = match[4]?.toLowerCase() as Promotion | undefined;
  const isPush = type === 'p' && !origin;

  return [...own]
    .filter(([from, piece]) => piece.type === type && from.includes(origin))
    .filter(([from]) => !isPush || fileOf(from) === fileOf(to))
    .map(([from]) => ({ from, to, promotion }));
}
