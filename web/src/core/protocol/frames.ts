// The WebSocket's messages, which docs/protocol.md describes.

import type { Color, PieceType } from '../chess/piece';
import type { Move, Square } from '../chess/square';
import type { Narrow, Wire } from './wire';

export type Mode = Wire['Frame']['mode'];
export type Rules = NonNullable<Wire['Frame']['rules']>;
export type Ruleset = Wire['Ruleset'];
export type Result = NonNullable<Wire['Frame']['result']>;
/** Seconds for the game and added with each move, or by correspondence for each move afresh. */
export type TimeControl =
  Required<Omit<Wire['ClockChoice'], 'perMove'>> | Required<Pick<Wire['ClockChoice'], 'perMove'>>;

export type PlayerView = Wire['PlayerView'];
export type Seats = Readonly<Record<Color, PlayerView | null>>;

/** Some rules tell only that a `piece` other than a pawn was taken, or just `any` one. */
export type CaptureCounts = Partial<Record<PieceType | 'piece' | 'any', number>>;

export type Announcement = Narrow<Wire['Announcement'], { square?: Square; count?: number }>;

/** What the Kriegspiel rules add to a call. */
export type CallDetails = Pick<
  Announcement,
  'square' | 'taken' | 'directions' | 'count' | 'squares'
>;

export type Frame = Narrow<
  Wire['Frame'],
  {
    seats: Seats;
    view: Narrow<Wire['BoardView'], { visible?: readonly Square[] }>;
    touched: Square | null;
    captures: Record<keyof Wire['Tally'], CaptureCounts>;
    announcements: readonly Announcement[];
  }
>;

export type ErrorFrame = Wire['ErrorFrame'];
export type ServerMessage = Frame | ErrorFrame | Wire['Pong'];

export type Action = Wire['ActionMessage']['type'];

/** A command before `Connection` gives it an id. */
export type Command =
  Narrow<Omit<Wire['CommitMessage'], 'id'>, Move> | Omit<Wire['ActionMessage'], 'id'>;
