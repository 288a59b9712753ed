import type { Line } from '../../core/protocol/machine';
import { identity } from './identity';

export interface LinkedBoard {
  readonly id: string;
  readonly name: string;
  readonly createdAt: string;
}

export async function listBoards(): Promise<readonly LinkedBoard[]> {
  if (!identity.token) return [];
  return (await identity.request<{ boards: LinkedBoard[] }>('/me/boards')).boards;
}

export function linkBoard(code: string): Promise<LinkedBoard> {
  return identity.request('/me/boards', { method: 'POST', body: { code } });
}

export function unlinkBoard(id: string): Promise<void> {
  return identity.request(`/me/boards/${id}`, { method: 'DELETE' });
}

export function sendToBoard(id: string, line: Line): Promise<void> {
  return identity.request(`/me/boards/${id}/position`, { method: 'PUT', body: line });
}
