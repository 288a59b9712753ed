import type * as Types from '../../core/protocol/tournaments';
import type { Wire } from '../../core/protocol/wire';
import { API_ROOT, request } from './http';
import { identity } from './identity';

export type TournamentAction = 'join' | 'withdraw' | 'start' | 'cancel';

export async function listTournaments(): Promise<readonly Types.TournamentSummary[]> {
  return (await request<Wire['Tournaments']>('/tournaments')).tournaments;
}

export function createTournament(terms: Types.NewTournament): Promise<Wire['TournamentId']> {
  return identity.request('/tournaments', { method: 'POST', body: terms });
}

export function actInTournament(id: string, action: TournamentAction): Promise<unknown> {
  return identity.request(`/tournaments/${id}/${action}`, { method: 'POST' });
}

export function tournamentPgnUrl(id: string): string {
  return `${API_ROOT}/tournaments/${id}/pgn`;
}
