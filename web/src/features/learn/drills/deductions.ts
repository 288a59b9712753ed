// Questions whose answer is a set of squares. Each is found by trying every position that could be.

import type { Position } from 'chessops/chess';
import { parseSquare } from 'chessops/util';
import { checkingSquares, type Direction } from '../../../core/chess/check-lines';
import { geometricMoves } from '../../../core/chess/geometry';
import type { Color, PieceType } from '../../../core/chess/piece';
import { withMove, writePlacement, type Placement } from '../../../core/chess/placement';
import { fileOf, rankOf, ROWS, type Move, type Square } from '../../../core/chess/square';
import { positionOf } from '../../../core/chess/variant';

export type Dice = () => number;

export interface Deduction {
  /** White's pieces now. */
  readonly own: Placement;
  /** The last move, or the try that was refused. */
  readonly move: Move;
  /** The hidden piece whose squares are asked for. */
  readonly sought: PieceType;
  /** Where the king could be before the move, and what the move was then called as. */
  readonly before?: { readonly squares: readonly Square[]; readonly check: Direction | null };
  readonly answer: readonly Square[];
}

const SQUARES = ROWS.flat();
const LINES = ['rank', 'file', 'long_diagonal', 'short_diagonal'] as const;
const MOST_SQUARES = 10;

/** White moves a rook or queen, the moderator calls it, and a lone king steps. */
export function whereIsTheKing(dice: Dice): Deduction {
  for (;;) {
    const { own: start, move } = someTry(dice, ['r', 'r', 'q']);
    const centre = pick(dice, SQUARES);
    const squares = near(centre).filter((at) => dice() < 0.6 && withKing(start, at, 'w'));
    const own = withMove(start, move);
    const check = squares.length > 1 ? checkOn(pick(dice, squares), own, move.to) : null;
    const left = squares.filter((at) => checkOn(at, own, move.to) === check);
    const answer = kingsAfterStep(own, left);
    if (left.length < squares.length && isFair(answer))
      return { own, move, sought: 'k', before: { squares, check }, answer };
  }
}

/** White is not in check, and a try is refused. Black has a king and at most one piece. */
export function whatDoesItProve(dice: Dice): Deduction {
  for (;;) {
    const { own, move } = someTry(dice, ['r', 'b', 'q', 'n', 'p'], dice() < 0.25);
    const isKingsDoing = ['k', 'p'].includes(own.get(move.from)?.type ?? '');
    const sought = isKingsDoing ? 'k' : pick(dice, ['r', 'b', 'n', 'q'] as const);
    const answer = squaresThatRefuse(own, move, sought);
    if (isFair(answer)) return { own, move, sought, answer };
  }
}

/** The squares to which a lone king on any of these can step, without capturing. */
export function kingsAfterStep(own: Placement, kings: readonly Square[]): Square[] {
  const reach = kings.flatMap((at) => withKing(own, at, 'b')?.dests(parseSquare(at)) ?? []);
  return SQUARES.filter((to) => !own.has(to) && reach.some((set) => set.has(parseSquare(to))));
}

/** Where this piece of Black's can be, given that the try is illegal and White is not in check. */
export function squaresThatRefuse(own: Placement, move: Move, sought: PieceType): Square[] {
  const refuses = (others: Placement, king: Square) => {
    const position = withKing(others, king, 'w');
    const tried = { from: parseSquare(move.from), to: parseSquare(move.to) };
    return position !== null && !position.isCheck() && !position.isLegal(tried);
  };
  if (sought === 'k') return SQUARES.filter((king) => refuses(own, king));
  return SQUARES.filter((at) => {
    const others = new Map(own).set(at, { color: 'b', type: sought });
    return !own.has(at) && SQUARES.some((king) => refuses(others, king));
  });
}

function checkOn(king: Square, own: Placement, giver: Square): Direction | null {
  if (!withKing(own, king, 'b')?.isCheck()) return null;
  return LINES.find((line) => checkingSquares(new Map(), king, line).includes(giver)) ?? null;
}

/** Returns null if Black's king cannot stand there, with that side to move. */
function withKing(others: Placement, king: Square, turn: Color): Position | null {
  if (others.has(king)) return null;
  const board = writePlacement(new Map(others).set(king, { color: 'b', type: 'k' }));
  return positionOf(`${board} ${turn} - - 0 1`, 'chess');
}

/** White's king and one piece, and a try by one of them that promotes no pawn. */
function someTry(
  dice: Dice,
  types: readonly PieceType[],
  byKing = false,
): { own: Placement; move: Move } {
  for (;;) {
    const [king, at, type] = [pick(dice, SQUARES), pick(dice, SQUARES), pick(dice, types)];
    if (king === at || (type === 'p' && (rankOf(at) < 1 || rankOf(at) > 5))) continue;
    const own: Placement = new Map([
      [king, { color: 'w', type: 'k' }],
      [at, { color: 'w', type }],
    ]);
    const from = byKing ? king : at;
    const targets = geometricMoves(own, '', from);
    if (targets.length > 0) return { own, move: { from, to: pick(dice, targets) } };
  }
}

function near(centre: Square): Square[] {
  const isNear = (of: typeof fileOf, at: Square) => Math.abs(of(at) - of(centre)) <= 1;
  return SQUARES.filter((at) => isNear(fileOf, at) && isNear(rankOf, at));
}

function isFair(answer: readonly Square[]): boolean {
  return answer.length > 0 && answer.length <= MOST_SQUARES;
}

function pick<T>(dice: Dice, items: readonly T[]): T {
  return items[Math.floor(dice() * items.length)] as T;
}
