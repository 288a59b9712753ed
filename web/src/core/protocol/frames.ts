// The WebSocket's messages, as docs/protocol.md defines them.

import type { Direction } from '../chess/check-lines';
import type { Color, PieceType } from '../chess/piece';
import type { Move, Square } from '../chess/square';

export type Mode = 'blind' | 'vanilla';
export type Rules = 'table' | 'berkeley' | 'wild16';
export type Status = 'waiting' | 'active' | 'finished' | 'aborted';
export type Result = '1-0' | '0-1' | '1/2-1/2';
/** Some rules tell only that a `piece` other than a pawn was taken, or just `any` one. */
export type Taken = PieceType | 'piece' | 'any';
export type Tally = Partial<Record<Taken, number>>;

export interface Seat {
  readonly name: string;
  readonly bot: string | null;
  readonly username?: string | null;
  readonly rating?: number | null;
  readonly automated?: boolean;
}

export type Seats = Readonly<Record<Color, Seat | null>>;

export interface TimeControl {
  readonly initial: number;
  readonly increment: number;
}

export interface Clock extends TimeControl, Readonly<Record<Color, number>> {
  readonly running: Color | null;
}

/** What a Kriegspiel umpire adds to a call. */
export interface CallDetails {
  readonly square?: Square;
  readonly taken?: 'pawn' | 'piece';
  readonly directions?: readonly Direction[];
  readonly count?: number;
}

export interface Announcement extends CallDetails {
  readonly n: number;
  readonly text: string;
  readonly by: Color | null;
  readonly ply: number;
}

export interface View {
  readonly board: string;
  readonly toMove: Color;
  readonly ply: number;
  readonly lastMove: string | null;
  readonly castling: string;
  readonly check: boolean;
}

export interface Frame {
  readonly type: 'joined' | 'update';
  readonly ack?: string | null;
  readonly you: Color | null;
  readonly mode: Mode;
  readonly rules?: Rules;
  readonly status: Status;
  readonly seats: Seats;
  readonly view: View;
  readonly startBoard: string | null;
  readonly truth: { readonly startFen: string; readonly moves: readonly string[] } | null;
  readonly touched: Square | null;
  readonly clock: Clock | null;
  readonly away: Partial<Record<Color, number>>;
  readonly drawOffer: Color | null;
  readonly canClaimDraw: boolean;
  readonly canAbort: boolean;
  readonly canAskAny?: boolean;
  readonly mustCaptureWithPawn?: boolean;
  readonly result: Result | null;
  readonly reason: string | null;
  readonly rematch: { readonly offeredBy: Color | null; readonly game: string | null };
  readonly captures: { readonly byYou: Tally; readonly byOpponent: Tally };
  readonly rated?: boolean;
  readonly public?: boolean;
  readonly announcements: readonly Announcement[];
}

export interface Refusal {
  readonly type: 'error';
  readonly ack: string | null;
  readonly code: string;
  readonly message: string;
}

export type ServerMessage = Frame | Refusal | { readonly type: 'pong' };

export type Action =
  | 'ask_any'
  | 'resign'
  | 'abort'
  | 'offer_draw'
  | 'accept_draw'
  | 'decline_draw'
  | 'claim_draw'
  | 'offer_rematch'
  | 'decline_rematch';

export type Command = ({ readonly type: 'commit' } & Move) | { readonly type: Action };
