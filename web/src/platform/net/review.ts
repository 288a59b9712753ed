import type { Color } from '../../core/chess/piece';
import type { Frame } from '../../core/protocol/frames';
import type { Position } from '../../core/protocol/machine';
import type { SeatAssignment } from '../../core/protocol/resources';
import type * as Review from '../../core/protocol/review';
import { API_ROOT, request, requestText } from './http';
import { identity } from './identity';

export const OPENINGS_URL = `${API_ROOT}/openings`;

export function fetchRecord(id: string): Promise<Review.ArchiveRecord> {
  return request(`/games/${id}/record`);
}

export function fetchPgn(id: string): Promise<string> {
  return requestText(`/games/${id}/pgn`);
}

export async function fetchCalls(id: string): Promise<readonly Review.ReviewCall[]> {
  return (await request<Review.ReviewCalls>(`/games/${id}/calls`)).calls;
}

/** The colour that this browser's player had in the game, or null if they did not play in it. */
export async function fetchSeat(id: string): Promise<Color | null> {
  return identity.token ? (await identity.request<Frame>(`/games/${id}`)).you : null;
}

/** The side that the player has named as theirs in an import, if they have. */
export async function fetchSide(id: string): Promise<Color | null> {
  return identity.token ? (await identity.request<SeatAssignment>(`/games/${id}/side`)).you : null;
}

export function fetchAnalysis(id: string): Promise<Review.Analysis | Review.PendingAnalysis> {
  return request(`/games/${id}/analysis`);
}

export function evaluate(position: Position): Promise<Review.Evaluation> {
  return identity.request('/evaluations', { method: 'POST', body: position });
}

export async function fetchNotes(id: string): Promise<Review.Notes> {
  return identity.token ? identity.request(`/games/${id}/notes`) : { pgn: null, revision: 0 };
}

export function saveNotes(id: string, notes: Review.Notes): Promise<Review.Notes> {
  return identity.request(`/games/${id}/notes`, { method: 'PUT', body: notes });
}
