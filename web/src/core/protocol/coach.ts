// The bodies of the coach's routes, which docs/coach.md describes.

import type { Square } from '../chess/square';
import type { Narrow, Wire } from './wire';

export type FaultReason = Narrow<Wire['FaultReason'], { square?: Square | null }>;
export type FaultKind = FaultReason['kind'];

/**
 * One turn, judged on what its player knew. `heat` has, for a1, b1 … h8, the percentage chance that
 * an enemy piece stood there before it.
 */
export type FairPly = Narrow<Wire['FairPly'], { reasons: readonly FaultReason[] }>;
export type FairReview = Narrow<Wire['FairReview'], { plies: readonly FairPly[] }>;
export type PendingFairReview = Narrow<Wire['PendingFairReview'], { judged?: readonly FairPly[] }>;

export type Retry = Wire['Retry'];
export type MatingDrill = Wire['MatingDrill'];
export type MatingAdvice = Narrow<Wire['MatingAdvice'], { kingSquares: readonly Square[] }>;

export type Progress = Wire['Progress'];
export type Ladder = Wire['Ladder'];
export type JudgedGame = Wire['JudgedGame'];

/** Stands for the question among tries. */
export const ANY = 'any';
