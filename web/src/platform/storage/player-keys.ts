// The storage keys of what belongs to one player. A browser has one guest at most, whose keys are
// the plain ones. An account's keys end in "@" and its username.

const KINDS = ['notes', 'phantoms', 'phantom-history', 'puzzle-history', 'study'] as const;

type Kind = (typeof KINDS)[number];

/** A key as the guest has it. */
export type PlayerKey = `bc:${Kind}` | `bc:${Kind}:${string}`;

export function keyOf(key: PlayerKey, username: string | undefined): string {
  return username ? `${key}@${username.toLowerCase()}` : key;
}

/**
 * Hands an account the guest's values, or those under its former username, except any that it has
 * already. Never throws.
 */
export function moveToAccount(username: string, former?: string): void {
  for (const plain of storedKeys(former)) {
    const [key, target] = [keyOf(plain, former), keyOf(plain, username)];
    const text = localStorage.getItem(key);
    if (text === null || localStorage.getItem(target) !== null) continue;
    // Remove it first, because a nearly full storage has no room for two copies.
    localStorage.removeItem(key);
    if (!tryToStore(target, text)) tryToStore(key, text);
  }
}

export function forgetPlayer(username: string | undefined): void {
  for (const key of storedKeys(username)) localStorage.removeItem(keyOf(key, username));
}

function isPlayerKey(key: string): key is PlayerKey {
  return KINDS.some((kind) => `${key}:`.startsWith(`bc:${kind}:`));
}

/** The keys under which this player has a value, as the guest would have them. */
function storedKeys(username: string | undefined): PlayerKey[] {
  try {
    return Object.keys(localStorage).flatMap((key) => {
      const [plain = ''] = key.split('@');
      return isPlayerKey(plain) && key === keyOf(plain, username) ? plain : [];
    });
  } catch {
    return []; // Storage is blocked.
  }
}

function tryToStore(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
