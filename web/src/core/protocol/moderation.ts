// The bodies of the routes that docs/moderation.md describes.

import type { Narrow, Wire } from './wire';

export type NewReport = Wire['NewReport'];
export type Complaint = Pick<NewReport, 'reason' | 'comment'>;
export type ReportReason = NewReport['reason'];
export type Person = Wire['Person'];
export type Report = Narrow<Wire['Report'], { at: string }>;
export type Reports = Narrow<Wire['Reports'], { reports: readonly Report[] }>;
export type SuspectGame = Wire['SuspectGame'];

export type NewAct = Wire['NewAct'];
export type ModeratorAction = NewAct['action'];
export type ActOutcome = Wire['ActOutcome'];
export type RecordedAct = Narrow<Wire['RecordedAct'], { at: string }>;
export type RecordedActs = Narrow<Wire['RecordedActs'], { acts: readonly RecordedAct[] }>;

export const MAX_REMARK_LENGTH = 500;
