import type { BlockedPlayer } from '../../core/protocol/inbox';
import type { Wire } from '../../core/protocol/wire';
import { identity } from './identity';

export async function declineChallenge(id: string, block = false): Promise<void> {
  const body = { block } satisfies Wire['DeclineOptions'];
  await identity.request(`/games/${id}/decline`, { method: 'POST', body });
}

export async function listBlocked(): Promise<readonly BlockedPlayer[]> {
  if (!identity.token) return [];
  return (await identity.request<Wire['BlockedPlayers']>('/me/blocks')).blocked;
}

export function blockPlayer(username: string): Promise<void> {
  return identity.request(`/me/blocks/${encodeURIComponent(username)}`, { method: 'PUT' });
}

export function unblockPlayer({ id }: BlockedPlayer): Promise<void> {
  return identity.delete(`/me/blocks/${id}`);
}
