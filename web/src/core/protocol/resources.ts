// The HTTP routes' bodies, as docs/protocol.md defines them.

import type { Color } from '../chess/piece';
import type { Mode, Result, Rules, Seats, Status, TimeControl } from './frames';

export interface Bot {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly modes: readonly Mode[];
}

export interface NewGame {
  readonly mode: Mode;
  readonly rules?: Rules;
  readonly color: Color | 'random';
  readonly opponent: string;
  readonly clock?: TimeControl;
  readonly startFen?: string;
  readonly rated?: boolean;
  readonly public?: boolean;
}

export interface SeatAssignment {
  readonly id: string;
  readonly you: Color;
}

export interface ListedGame extends SeatAssignment {
  readonly mode: Mode;
  readonly rules?: Rules;
  readonly seats: Seats;
}

export interface OpenGame extends ListedGame {
  readonly status: Status;
  readonly toMove: Color;
  readonly ply: number;
}

export interface FinishedGame extends Omit<ListedGame, 'you'> {
  readonly source: 'network' | 'import' | 'solo';
  /** Null in an import, as are `reason` and `endedAt`. */
  readonly you: Color | null;
  readonly result: Result | '*';
  readonly reason: string | null;
  readonly plies: number;
  readonly startedAt: string | null;
  readonly endedAt: string | null;
}

export interface FinishedPage {
  readonly games: readonly FinishedGame[];
  readonly next: string | null;
}

export interface ImportProblem {
  readonly game: number;
  readonly line: number;
  readonly message: string;
}

export interface Imported {
  readonly games: readonly string[];
  readonly problems: readonly ImportProblem[];
}

export interface OwnPuzzle {
  readonly id: string;
  readonly game: string;
  readonly ply: number;
  readonly fen: string;
  readonly solution: readonly string[];
  readonly played: string;
  readonly themes: readonly string[];
}
