import { Observable } from '../state/observable';
import { Slot, type Fields } from '../storage/stored-value';
import { request, RequestError, type Call } from './http';

const DEFAULT_NAME = 'Guest';

interface Guest {
  readonly token: string;
  readonly name: string;
  /** With an account, `name` is its username. */
  readonly hasAccount?: boolean;
}

function parseGuest({ token, name, hasAccount }: Fields): Guest | null {
  // A token with other characters could not be put in a header, so it would never get its 401.
  if (typeof token !== 'string' || !/^[!-~]+$/.test(token) || typeof name !== 'string') return null;
  return hasAccount === true ? { token, name, hasAccount } : { token, name };
}

/** Who this browser plays as, in all of its tabs: a guest made on first need, or an account. */
export class Identity extends Observable {
  private readonly slot = new Slot('bc:guest', 1, parseGuest);
  /** A guest's token is the only way to their games, so signing in must not lose it. */
  private readonly setAside = new Slot('bc:guest-set-aside', 1, parseGuest);

  get username(): string | undefined {
    const guest = this.slot.read();
    return guest?.hasAccount ? guest.name : undefined;
  }

  get token(): string | undefined {
    return this.slot.read()?.token;
  }

  /** Empty until the player has chosen one. */
  get name(): string {
    const name = this.slot.read()?.name ?? DEFAULT_NAME;
    return name === DEFAULT_NAME ? '' : name;
  }

  /** Makes sure that there is a guest and that it has this name, or the default for a blank one. */
  async introduce(typed: string): Promise<void> {
    const name = typed.trim() || DEFAULT_NAME;
    const guest = this.slot.read() ?? (await this.register(name));
    if (guest.hasAccount || guest.name === name) return;
    await this.request('/me', { method: 'PATCH', body: { name } });
    this.slot.write({ ...(this.slot.read() ?? guest), name });
  }

  becomeAccount(username: string): void {
    this.slot.write({ token: this.token ?? '', name: username, hasAccount: true });
    this.notify();
  }

  enter(token: string, username: string): void {
    const before = this.slot.read();
    if (before && !before.hasAccount) this.setAside.write(before);
    this.slot.write({ token, name: username, hasAccount: true });
    this.notify();
  }

  leave(): void {
    const guest = this.setAside.read();
    if (guest) this.slot.write(guest);
    else this.slot.remove();
    this.setAside.remove();
    this.notify();
  }

  request<T>(path: string, call: Call = {}): Promise<T> {
    return this.asGuest((token) => request<T>(path, { ...call, token }));
  }

  /** Sends something as the guest, becoming a new one if the server has forgotten this one. */
  async asGuest<T>(send: (token: string) => Promise<T>): Promise<T> {
    const guest = this.slot.read() ?? (await this.register(DEFAULT_NAME));
    try {
      return await send(guest.token);
    } catch (error) {
      if (!(error instanceof RequestError && error.status === 401)) throw error;
      if (guest.hasAccount) {
        if (this.token === guest.token) this.leave();
        throw new RequestError(error.status, 'You have been signed out. Sign in again.');
      }
      const { token } = await this.register(guest.name, guest.token);
      return send(token);
    }
  }

  private async register(name: string, rejectedToken?: string): Promise<Guest> {
    const { token } = await request<{ token: string }>('/guests', {
      method: 'POST',
      body: { name },
    });
    // Another tab may have registered meanwhile and taken a seat, so the first one stored wins.
    const stored = this.slot.read();
    if (stored && stored.token !== rejectedToken) return stored;
    this.slot.write({ token, name });
    return { token, name };
  }
}

export const identity = new Identity();
