// The HTTP routes' bodies, as docs/protocol.md defines them.

import type { Color } from '../chess/piece';
import type { Mode, Result, Seats, Status, TimeControl } from './frames';

export interface Bot {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly modes: readonly Mode[];
}

export interface NewGame {
  readonly mode: Mode;
  readonly color: Color | 'random';
  readonly opponent: string;
  readonly clock?: TimeControl;
  readonly startFen?: string;
}

export interface Seating {
  readonly id: string;
  readonly you: Color;
}

export interface ListedGame extends Seating {
  readonly mode: Mode;
  readonly seats: Seats;
}

export interface OpenGame extends ListedGame {
  readonly status: Status;
  readonly toMove: Color;
  readonly ply: number;
}

export interface FinishedGame extends ListedGame {
  readonly result: Result;
  readonly reason: string;
  readonly plies: number;
  readonly endedAt: string;
}

export interface FinishedPage {
  readonly games: readonly FinishedGame[];
  readonly next: string | null;
}
