// The messages and frames that docs/studies.md describes.

import type { Wire } from './wire';

/** The moves that lead to a node, in UCI. */
export type Path = readonly string[];

export type Edit = Wire['EditFrame']['edit'];
export type StudyCommand = Edit | Wire['Lead' | 'SetReadOnly' | 'SetBarred'];
export type StudyFrame = Wire[
  'StudyFrame' | 'EditFrame' | 'PeopleFrame' | 'PlaceFrame' | 'Ack' | 'ErrorFrame' | 'Pong'];

export type StudyPerson = Wire['StudyPerson'];
export type StudySummary = Wire['StudySummary'];
