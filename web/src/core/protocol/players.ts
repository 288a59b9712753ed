// The bodies of the routes that docs/accounts-api.md describes.

import type { Seats } from './frames';
import type { Narrow, Wire } from './wire';

export type Player = Wire['Player'];
export type AccountStatus = Wire['AccountStatus'];
export type ApiToken = Narrow<Wire['TokenInfo'], { createdAt: string }>;
export type TokenList = Narrow<Wire['TokenList'], { tokens: readonly ApiToken[] }>;

/** A board is listed as the token with which it plays. */
export type LinkedBoard = ApiToken;
export type BoardList = Narrow<Wire['BoardList'], { boards: readonly LinkedBoard[] }>;

export type GameOptions = Wire['GameOptions'];
export type PublicGame = Narrow<Wire['PublicGame'], { seats: Seats }>;
export type Lobby = Narrow<Wire['Lobby'], Record<'challenges' | 'live', readonly PublicGame[]>>;
