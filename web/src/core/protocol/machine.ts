// What a board's own server says of its machine. Lengths are millimetres, with Y towards rank 8.

import type { Color, PieceType } from '../chess/piece';

export type Point = readonly [x: number, y: number];

export interface Geometry {
  readonly squareMm: number;
  /** The centres of a1 to h8, rank by rank, and then of the slots. */
  readonly places: readonly Point[];
}

export interface Status {
  readonly state: 'starting' | 'ready' | 'moving' | 'asking' | 'mismatch' | 'stopped';
  readonly message: string;
  readonly missing: readonly number[];
  readonly extra: readonly number[];
  readonly choices: readonly string[];
}

export interface PhysicalPiece {
  readonly id: string;
  readonly color: Color;
  readonly type: PieceType;
  readonly standsFor: PieceType | null;
  readonly at: Point;
}

export interface GameOnBoard {
  readonly id: string;
  readonly you: Color | null;
  readonly isLive: boolean;
  readonly canTakeBack: boolean;
  readonly canReveal: boolean;
}

export interface SiteLink {
  readonly state: 'unlinked' | 'waiting' | 'online' | 'offline';
  readonly site: string | null;
  readonly code: string | null;
  readonly player: string | null;
  readonly pendingUploads: number;
}

export interface MachineState {
  readonly status: Status;
  readonly hasSensors: boolean;
  readonly discs: readonly PhysicalPiece[];
  /** Null unless the board is simulated. */
  readonly head: { readonly at: Point; readonly magnet: boolean } | null;
  readonly game: GameOnBoard | null;
  readonly link: SiteLink;
  readonly notices: readonly string[];
}

export type MachineCommand =
  'stop' | 'resume' | 'done' | 'as-new' | 'leave' | 'take-back' | 'reveal';

/** A position, with the moves that led to it. */
export interface Line {
  readonly startFen: string;
  readonly moves: readonly string[];
}
