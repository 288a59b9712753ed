import { Observable } from '../state/observable';
import { StoredValue } from './stored-value';

/** Longer than a request takes, and yet no lasting harm if the tab closes meanwhile. */
const EXPECTED_FOR_MS = 20_000;

export interface EndedSession {
  readonly name: string;
  readonly hasAccount: boolean;
  /** Whether the player did not end it themselves, and has yet to be told. */
  readonly isNews: boolean;
}

/** The session that ended last, until someone signs in. All of this browser's tabs share it. */
class LastSession extends Observable {
  private readonly stored = new StoredValue<EndedSession>(
    'bc:last-session',
    1,
    ({ name, hasAccount, isNews }) =>
      typeof name === 'string'
        ? { name, hasAccount: hasAccount === true, isNews: isNews === true }
        : null,
  );

  private readonly ending = new StoredValue('bc:ending-session', 1, ({ until }) =>
    typeof until === 'number' ? { until } : null,
  );

  get ended(): EndedSession | null {
    return this.stored.read();
  }

  /** Whether a tab is ending the session on purpose. Sockets learn of that before the tab does. */
  get isEndExpected(): boolean {
    return Date.now() < (this.ending.read()?.until ?? 0);
  }

  async expectEnd<T>(end: () => Promise<T>): Promise<T> {
    this.ending.write({ until: Date.now() + EXPECTED_FOR_MS });
    try {
      return await end();
    } finally {
      this.ending.remove();
    }
  }

  set(ended: EndedSession | null): void {
    if (ended) this.stored.write(ended);
    else this.stored.remove();
    this.notify();
  }

  readonly markAsTold = (): void => {
    const { ended } = this;
    this.set(ended && { ...ended, isNews: false });
  };
}

export const lastSession = new LastSession();
