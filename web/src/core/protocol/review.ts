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

/**
 * One move, judged on what its player knew. `loss` and `margin` run from 0 to 1. `heat` has, for
 * a1, b1 … h8, the percentage chance that an enemy piece stood there before the move.
 */
export type FairPly = Wire['FairPly'];
export type FairVerdicts = Wire['FairReview'];
