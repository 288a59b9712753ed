import { Observable } from '../state/observable';
import { StoredValue, type Fields } from '../storage/stored-value';
import type { Wire } from '../../core/protocol/wire';
import { request, RequestError, type RequestOptions } from './http';

const DEFAULT_NAME = 'Guest';

interface StoredPlayer {
  readonly token: string;
  readonly name: string;
  /** With an account, `name` is its username. */
  readonly hasAccount?: boolean;
}

function parseStoredPlayer({ token, name, hasAccount }: Fields): StoredPlayer | null {
  // Reject a token that is invalid in a header: requests would fail without the 401 that replaces
  // it.
  if (typeof token !== 'string' || !/^[!-~]+$/.test(token) || typeof name !== 'string') return null;
  return hasAccount === true ? { token, name, hasAccount } : { token, name };
}

/**
 * The player that all of this browser's tabs act as: an account, or a guest created on first use.
 */
export class Identity extends Observable {
  private readonly stored = new StoredValue('bc:guest', 1, parseStoredPlayer);
  /** A guest's token is the only way to their games, so signing in must not lose it. */
  private readonly savedGuest = new StoredValue('bc:guest-set-aside', 1, parseStoredPlayer);

  get username(): string | undefined {
    const player = this.stored.read();
    return player?.hasAccount ? player.name : undefined;
  }

  get token(): string | undefined {
    return this.stored.read()?.token;
  }

  /** Empty until the player has chosen one. */
  get name(): string {
    const name = this.stored.read()?.name ?? DEFAULT_NAME;
    return name === DEFAULT_NAME ? '' : name;
  }

  /**
   * Creates a guest if there is no player yet, and sets a guest's name. Blank means the default.
   */
  async ensurePlayer(typed: string): Promise<void> {
    const name = typed.trim() || DEFAULT_NAME;
    const player = this.stored.read() ?? (await this.register(name));
    if (player.hasAccount || player.name === name) return;
    await this.request('/me', { method: 'PATCH', body: { name } satisfies Wire['NewName'] });
    this.stored.write({ ...(this.stored.read() ?? player), name });
  }

  becomeAccount(username: string): void {
    this.stored.write({ token: this.token ?? '', name: username, hasAccount: true });
    this.notify();
  }

  signIn(token: string, username: string): void {
    const before = this.stored.read();
    if (before && !before.hasAccount) this.savedGuest.write(before);
    this.stored.write({ token, name: username, hasAccount: true });
    this.notify();
  }

  signOut(): void {
    const player = this.savedGuest.read();
    if (player) this.stored.write(player);
    else this.stored.remove();
    this.savedGuest.remove();
    this.notify();
  }

  request<T>(path: string, options: RequestOptions = {}): Promise<T> {
    return this.withToken((token) => request<T>(path, { ...options, token }));
  }

  /**
   * Calls `send` with the player's token. If the server rejects the token, a guest is replaced by a
   * new one and the call is repeated, while an account is signed out.
   */
  async withToken<T>(send: (token: string) => Promise<T>): Promise<T> {
    const player = this.stored.read() ?? (await this.register(DEFAULT_NAME));
    try {
      return await send(player.token);
    } catch (error) {
      if (!(error instanceof RequestError && error.status === 401)) throw error;
      if (player.hasAccount) {
        if (this.token === player.token) this.signOut();
        throw new RequestError(error.status, 'You have been signed out. Sign in again.');
      }
      const { token } = await this.register(player.name, player.token);
      return send(token);
    }
  }

  private async register(name: string, rejectedToken?: string): Promise<StoredPlayer> {
    const { token } = await request<Wire['Credentials']>('/guests', {
      method: 'POST',
      body: { name } satisfies Wire['NewGuest'],
    });
    // Another tab may have registered meanwhile and taken a seat, so the first one stored wins.
    const existing = this.stored.read();
    if (existing && existing.token !== rejectedToken) return existing;
    this.stored.write({ token, name });
    return { token, name };
  }
}

export const identity = new Identity();
