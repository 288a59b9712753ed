// The bodies of the routes about one finished game, which docs/review-api.md describes.

import type { Square } from '../chess/square';
import type { RecordSeats } from './resources';
import type { Narrow, Wire } from './wire';

export type ArchiveRecord = Narrow<Wire['Record'], { seats: RecordSeats }>;

export type ReviewCall = Narrow<
  Wire['ReviewCall'],
  { square?: Square; count?: number; from: Square | null; to: Square | null }
>;
export type ReviewCalls = Narrow<Wire['Calls'], { calls: readonly ReviewCall[] }>;

export type Evaluation = Wire['Evaluation'];

/** The score is of the position after `move`; `best` and `pv` are of the one before it. */
export type JudgedPly = Wire['Ply'];
export type Analysis = Wire['Artifact'];
export type PendingAnalysis = Wire['Pending'];

export type Notes = Wire['Notes'];
