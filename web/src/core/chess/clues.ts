import type { Square } from './square';

/** What a player has learnt, or may guess, about squares that they cannot see. */
export interface Clues {
  /** Where the last move captured. */
  readonly capture?: Square;
  /** Where the piece that gives check may be. */
  readonly checkers?: readonly Square[];
  /** The chance of an enemy piece, in percent. */
  readonly heat?: ReadonlyMap<Square, number>;
}
