import { opposite, type Color, type PieceType } from '../../core/chess/piece';
import { parsePlacement, piecesOf, type Placement } from '../../core/chess/placement';
import type { Square } from '../../core/chess/square';

/**
 * A player's guesses at the opponent's pieces. All have the same colour, so only the type is kept.
 */
export type Phantoms = ReadonlyMap<Square, PieceType>;

/** The opponent's pieces as they stood at the start. */
export function seed(startBoard: string, you: Color): Phantoms {
  const theirs = piecesOf(parsePlacement(startBoard), opposite(you));
  return new Map([...theirs].map(([square, piece]) => [square, piece.type]));
}

/** Replaces any phantom on the square, and changes nothing if an own piece stands there. */
export function place(
  phantoms: Phantoms,
  square: Square,
  type: PieceType,
  own: Placement,
): Phantoms {
  return own.has(square) ? phantoms : new Map(phantoms).set(square, type);
}

export function move(phantoms: Phantoms, from: Square, to: Square, own: Placement): Phantoms {
  const type = phantoms.get(from);
  return type && !own.has(to) ? place(remove(phantoms, from), to, type, own) : phantoms;
}

export function remove(phantoms: Phantoms, square: Square): Phantoms {
  return new Map([...phantoms].filter(([at]) => at !== square));
}

/** Drops the phantoms that an own piece has moved onto. */
export function displace(phantoms: Phantoms, own: Placement): Phantoms {
  return new Map([...phantoms].filter(([square]) => !own.has(square)));
}
