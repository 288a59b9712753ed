import type { ArchiveRecord } from '../../core/protocol/review';
import type { StudySummary } from '../../core/protocol/studies';
import type { Wire } from '../../core/protocol/wire';
import { API_ROOT, request } from './http';
import { identity } from './identity';
import { undo } from './undo';

/** Returns the address of the study's page. */
export async function createStudy(body: Wire['NewStudy']): Promise<string> {
  // A game's shared study may be the very one that is waiting to be deleted.
  await undo.finish();
  const { id } = await identity.request<Wire['StudyId']>('/studies', { method: 'POST', body });
  return `/studies/${id}`;
}

/** The id under which the study's game is archived. It changes if an import is deleted. */
export async function fetchStudysGame(id: string): Promise<string> {
  return (await request<Pick<ArchiveRecord, 'id'>>(`/studies/${id}/game`)).id;
}

export async function listStudies(): Promise<readonly StudySummary[]> {
  return identity.token ? (await identity.request<Wire['Studies']>('/me/studies')).studies : [];
}

export function deleteStudy(id: string): Promise<void> {
  return identity.delete(`/studies/${id}`);
}

export function leaveStudy(id: string): Promise<void> {
  return identity.delete(`/me/studies/${id}`);
}

export function studyPgnUrl(id: string): string {
  return `${API_ROOT}/studies/${id}/pgn`;
}
