import type {
  ActOutcome,
  NewAct,
  NewReport,
  Person,
  RecordedActs,
  Reports,
  SuspectGame,
} from '../../core/protocol/moderation';
import type { Wire } from '../../core/protocol/wire';
import { identity } from './identity';

export function reportPlayer(report: NewReport): Promise<void> {
  return identity.request('/reports', { method: 'POST', body: report });
}

export function listReports(): Promise<Reports> {
  return identity.request('/moderation/reports');
}

export function findPerson(username: string): Promise<Person> {
  return identity.request(`/moderation/players/${encodeURIComponent(username)}`);
}

export async function listSuspectGames(player: string): Promise<readonly SuspectGame[]> {
  const path = `/moderation/players/${player}/games`;
  return (await identity.request<Wire['SuspectGames']>(path)).games;
}

export function moderate(act: NewAct): Promise<ActOutcome> {
  return identity.request('/moderation/acts', { method: 'POST', body: act });
}

export function listActs(cursor: string): Promise<RecordedActs> {
  return identity.request(`/moderation/acts?cursor=${cursor}`);
}
