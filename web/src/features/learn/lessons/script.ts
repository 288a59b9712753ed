import type { Color } from '../../../core/chess/piece';
import type { Square } from '../../../core/chess/square';
import type { CallDetails, Frame } from '../../../core/protocol/frames';

export interface LessonStep {
  readonly title: string;
  readonly text: string;
  /** What completes the step: a try in UCI, or `ANY`. A step without one has a button instead. */
  readonly move?: string;
  readonly buttonLabel?: string;
  /** White's pieces. In fog it is the whole position, which is cut down to White's sight. */
  readonly board: string;
  /** Whether both sides are shown. */
  readonly showsBothSides?: boolean;
  readonly ply: number;
  readonly lastMove?: string;
  readonly touched?: Square;
  readonly failedTries?: readonly string[];
  readonly check?: boolean;
  readonly captures?: Frame['captures'];
  /** What the moderator has said since the step before. */
  readonly newAnnouncements?: readonly (readonly [by: Color, text: string, CallDetails?])[];
}

/** A short game in which Black's moves are fixed. */
export interface Script {
  readonly title: string;
  readonly summary: string;
  /** The rules that it is played under, and of the game that it leads to. */
  readonly rules: 'table' | 'berkeley' | 'wild16' | 'fog';
  /** Whether Black's pieces begin as phantoms. */
  readonly hasPhantoms?: boolean;
  readonly steps: readonly [LessonStep, ...LessonStep[]];
}
