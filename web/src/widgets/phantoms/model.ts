import { opposite, type Color, type PieceType } from '../../core/chess/piece';
import { parsePlacement, piecesOf, type Placement } from '../../core/chess/placement';
import type { Square } from '../../core/chess/square';

/**
 * A player's guesses at the opponent's pieces. All have the same colour, so only the type is kept.
 */
export type Phantoms = ReadonlyMap<Square, PieceType>;

/** The squares that need no guess: those with an own piece, or in Fog of War all that are seen. */
export type Known = Pick<ReadonlySet<Square>, 'has'>;

/** The opponent's pieces as they stood at the start. */
export function seed(startBoard: string, you: Color): Phantoms {
  const theirs = piecesOf(parsePlacement(startBoard), opposite(you));
  return new Map([...theirs].map(([square, piece]) => [square, piece.type]));
}

/** Replaces any phantom on the square, and changes nothing if the square is known. */
export function place(phantoms: Phantoms, square: Square, type: PieceType, known: Known): Phantoms {
  return known.has(square) ? phantoms : new Map(phantoms).set(square, type);
}

export function move(phantoms: Phantoms, from: Square, to: Square, known: Known): Phantoms {
  const type = phantoms.get(from);
  return type && !known.has(to) ? place(remove(phantoms, from), to, type, known) : phantoms;
}

export function remove(phantoms: Phantoms, square: Square): Phantoms {
  return new Map([...phantoms].filter(([at]) => at !== square));
}

/** Drops the phantoms on squares that have become known. */
export function displace(phantoms: Phantoms, known: Known): Phantoms {
  return new Map([...phantoms].filter(([square]) => !known.has(square)));
}

export function asPieces(phantoms: Phantoms, color: Color): Placement {
  return new Map([...phantoms].map(([square, type]) => [square, { color, type }]));
}
