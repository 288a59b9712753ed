import type {
  ActOutcome,
  NewAct,
  NewReport,
  Person,
  RecordedActs,
  Reports,
} from '../../core/protocol/moderation';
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

export function moderate(act: NewAct): Promise<ActOutcome> {
  return identity.request('/moderation/acts', { method: 'POST', body: act });
}

export function listActs(cursor: string): Promise<RecordedActs> {
  return identity.request(`/moderation/acts?cursor=${cursor}`);
}
