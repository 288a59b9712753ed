// The bodies of the routes about one finished game, as docs/review-api.md defines them.

import type { Color } from '../chess/piece';
import type { Square } from '../chess/square';
import type { Mode, Result, Rules, Seats, CallDetails } from './frames';

export interface ArchivedGame {
  readonly id: string;
  readonly source: 'network' | 'import' | 'solo';
  readonly mode: Mode;
  readonly rules?: Rules;
  readonly startFen: string;
  readonly moves: readonly string[];
  readonly seats: Seats;
  readonly result: Result | '*';
  readonly reason: string | null;
}

export interface ReviewCall extends CallDetails {
  readonly ply: number;
  readonly by: Color;
  readonly text: string;
  readonly audience: Color | 'both';
  readonly from: Square | null;
  readonly to: Square | null;
}

interface EngineResult {
  readonly cp: number | null;
  readonly mate: number | null;
  readonly best: string | null;
  readonly pv: readonly string[];
}

export interface Evaluation extends EngineResult {
  readonly engine: string;
}

/** The score is of the position after `move`; `best` and `pv` are of the one before it. */
export interface JudgedPly extends EngineResult {
  readonly ply: number;
  readonly move: string;
  readonly classification: string;
}

export interface Analysis {
  readonly engine: string;
  readonly acpl: Readonly<Record<Color, number | null>>;
  readonly plies: readonly JudgedPly[];
}

export interface PendingAnalysis {
  readonly status: 'pending';
  readonly done: number;
  readonly total: number;
}

export interface Notes {
  readonly pgn: string | null;
  readonly revision: number;
}

/** One move, judged on what its player knew. Chances run from 0 to 1. */
export interface FairPly {
  readonly ply: number;
  readonly by: Color;
  readonly move: string;
  readonly verdict: 'sound' | 'bad' | 'unsure';
  readonly luck: 'unlucky' | 'lucky' | null;
  readonly loss: number;
  readonly margin: number;
  readonly best: string | null;
  readonly samples: number;
  /** For a1, b1 … h8: the percentage chance that an enemy piece stood there before the move. */
  readonly heat: readonly number[];
}

export interface FairVerdicts {
  readonly plies: readonly FairPly[];
}
