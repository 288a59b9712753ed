// What a self-moving board's own server sends to its screen, and the requests that it takes.

import type { Narrow, Wire } from './wire';

/** In millimetres, with Y towards rank 8. */
export type Point = Wire['Head']['at'];

/** `places` has the centres of a1 to h8, rank by rank, and then of the storage slots. */
export type GeometryView = Wire['GeometryView'];

export type BoardStatus = Required<Wire['BoardStatus']>;
export type PieceView = Wire['PieceView'];
export type LinkView = Wire['LinkView'];

/** `head` is null unless the board is simulated. */
export type MachineState = Narrow<Wire['MachineState'], { status: BoardStatus }>;

export type Order = Wire['Order'];

/** A position, given as a start and the moves that led from it. */
export type Position = Wire['Position'] & Required<Pick<Wire['Position'], 'moves'>>;
