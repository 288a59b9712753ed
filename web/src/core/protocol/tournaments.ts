// The bodies of the routes that docs/tournaments.md describes.

import type { Wire } from './wire';

export type NewTournament = Wire['NewTournament'];
export type Format = NewTournament['format'];
export type TournamentSummary = Wire['TournamentSummary'];
export type Tournament = Wire['TournamentDetails'];
export type TournamentGame = Wire['TournamentGame'];
export type Standing = Wire['Standing'];
export type Participation = Wire['Participation'];

export interface TournamentFrame {
  readonly type: 'tournament';
  readonly details: Tournament;
  readonly me: Participation | null;
}
