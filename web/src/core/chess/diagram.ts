import type { Color } from './piece';
import { STANDARD_BOARD } from './placement';
import type { Move } from './square';

/** What is needed to draw one position. */
export interface Diagram {
  /** A FEN's first field. */
  readonly board: string;
  readonly lastMove: Move | null;
  readonly inCheck: Color | null;
}

export const STARTING_DIAGRAM: Diagram = { board: STANDARD_BOARD, lastMove: null, inCheck: null };
