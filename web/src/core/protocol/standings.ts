// The bodies of the routes for leaderboards and profiles.

import type { Mode } from './frames';
import type { Narrow, Wire } from './wire';

export type RatingPoint = Narrow<Wire['RatingPoint'], { at: string }>;
export type RatingSummary = Narrow<Wire['RatingSummary'], { history: readonly RatingPoint[] }>;
export type Profile = Narrow<Wire['Profile'], { ratings: Record<Mode, RatingSummary> }>;
export type Leader = Wire['Leader'];
export type Score = Wire['Score'];
