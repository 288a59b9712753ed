import type { Color } from './piece';
import { STANDARD_BOARD } from './placement';
import type { Move, Square } from './square';

/** What is needed to draw one position. */
export interface Diagram {
  /** A FEN's first field. */
  readonly board: string;
  readonly lastMove: Move | null;
  readonly inCheck: Color | null;
  /** If given, all other squares are in fog. */
  readonly visible?: readonly Square[];
}

export const STARTING_DIAGRAM: Diagram = { board: STANDARD_BOARD, lastMove: null, inCheck: null };
