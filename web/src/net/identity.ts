import { Slot } from '../storage/slot';
import { request, RequestError, type Call } from './http';

const DEFAULT_NAME = 'Guest';

interface Guest {
  readonly token: string;
  readonly name: string;
}

/** The guest that this browser plays as: made on first need, and shared by all of its tabs. */
export class Identity {
  private readonly slot = new Slot<Guest>('bc:guest', 1, ({ token, name }) =>
    // A token with other characters could not be put in a header, so it would never get its 401.
    typeof token === 'string' && /^[!-~]+$/.test(token) && typeof name === 'string'
      ? { token, name }
      : null,
  );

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
    if (guest.name === name) return;
    await this.request('/me', { method: 'PATCH', body: { name } });
    this.slot.write({ ...(this.slot.read() ?? guest), name });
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
