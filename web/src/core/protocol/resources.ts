// The bodies of the HTTP routes that docs/protocol.md describes.

import type { Color } from '../chess/piece';
import type { Seats } from './frames';
import type { Narrow, Wire } from './wire';

export type HouseBot = Wire['HouseBot'];
export type OfferedRuleset = Wire['OfferedRuleset'];
export type NewGame = Wire['NewGame'];
export type SeatAssignment = Wire['SeatAssignment'];
export type UnfinishedGame = Narrow<Wire['UnfinishedGame'], { you: Color; seats: Seats }>;
export type UnfinishedGames = Narrow<Wire['UnfinishedGames'], { games: readonly UnfinishedGame[] }>;

/** The players of a finished game. */
export type RecordSeats = Readonly<Partial<Record<Color, Wire['SeatView']>>>;

/** A finished game in a list. In an import `endedAt` is null, and `you` and `reason` may be. */
export type GameSummary = Narrow<Wire['GameSummary'], { seats: RecordSeats }>;
export type GameSummaryPage = Narrow<Wire['Page'], { games: readonly GameSummary[] }>;

export type Imported = Wire['Imported'];

/** A puzzle that was found in one of the player's own games. */
export type OwnPuzzle = Wire['ListedPuzzle'];
