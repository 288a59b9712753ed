// Safari clears a site's storage after seven days without a visit, but keeps its server's cookies.

import type { Wire } from '../../core/protocol/wire';
import { request } from '../../platform/net/http';
import { identity } from '../../platform/net/identity';

const PATH = '/guests/remembered';

/** Resolves once this browser's player is known. Renews the cookie meanwhile, and never rejects. */
export async function recallGuest(): Promise<void> {
  if (!navigator.onLine) return;
  const { token, guestToken } = identity;
  if (guestToken) request(PATH, { method: 'PUT', token: guestToken }).catch(() => undefined);
  if (token) return;
  const guest = await request<Wire['Credentials'] | null>(PATH).catch(() => null);
  if (guest) identity.recallGuest(guest.token, guest.player.name);
}
