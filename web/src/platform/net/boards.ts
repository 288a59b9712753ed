import type { Position } from '../../core/protocol/machine';
import type { BoardList, LinkedBoard } from '../../core/protocol/players';
import type { Wire } from '../../core/protocol/wire';
import { identity } from './identity';

export async function listBoards(): Promise<readonly LinkedBoard[]> {
  if (!identity.token) return [];
  return (await identity.request<BoardList>('/me/boards')).boards;
}

export function linkBoard(code: string): Promise<LinkedBoard> {
  return identity.request('/me/boards', {
    method: 'POST',
    body: { code } satisfies Wire['LinkCode'],
  });
}

export function unlinkBoard(id: string): Promise<void> {
  return identity.delete(`/me/boards/${id}`);
}

export function sendToBoard(id: string, line: Position): Promise<void> {
  return identity.request(`/me/boards/${id}/position`, { method: 'PUT', body: line });
}
