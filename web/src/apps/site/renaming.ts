import { identity } from '../../platform/net/identity';
import { readAccountStatus } from '../../platform/net/players';

/** Takes on the username that a site moderator has given the account since the last visit. */
export async function followRenaming(): Promise<void> {
  const { username: known, token } = identity;
  if (!known || !token || !navigator.onLine) return;
  const username = (await readAccountStatus().catch(() => null))?.username;
  if (!username || username === known) return;
  const { showRenamedNotice } = await import('../../features/account/renamed-notice');
  identity.rename(token, username);
  showRenamedNotice(username);
}
