// The bodies of docs/accounts-api.md.

import type { Clock, Mode, Rules, Seats, TimeControl } from './frames';

export interface Player {
  readonly id: string;
  readonly name: string;
  readonly username: string | null;
}

export interface ApiToken {
  readonly id: string;
  readonly name: string;
  readonly createdAt: string;
}

export interface RatingPoint {
  readonly at: string;
  readonly rating: number;
}

export interface Standing {
  readonly rating: number;
  readonly deviation: number;
  readonly games: number;
  readonly history: readonly RatingPoint[];
}

export interface Profile {
  readonly username: string;
  readonly ratings: Readonly<Record<Mode, Standing>>;
}

export interface GameOptions {
  readonly mode: Mode;
  readonly rules?: Rules;
  readonly clock?: TimeControl;
  readonly rated: boolean;
}

export interface PublicGame {
  readonly id: string;
  readonly mode: Mode;
  readonly rules?: Rules;
  readonly rated: boolean;
  readonly clock: Clock | null;
  readonly seats: Seats;
  readonly ply: number;
}

export interface Lobby {
  readonly challenges: readonly PublicGame[];
  readonly live: readonly PublicGame[];
}
