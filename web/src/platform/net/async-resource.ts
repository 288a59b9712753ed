import { Observable } from '../state/observable';
import { messageOf } from './http';

/** A value fetched from the server, with its loading and error state. `load` fetches it again. */
export class AsyncResource<T> extends Observable {
  /** The last value fetched. It is kept if a later request fails. */
  value?: T;
  problem = '';
  loading = false;

  constructor(private readonly request: (last?: T) => Promise<T>) {
    super();
    void this.load();
  }

  /** Loads it again at an interval, while the page is in view and until the signal aborts. */
  refreshEvery(milliseconds: number, signal: AbortSignal): void {
    const timer = setInterval(() => document.hidden || void this.load(), milliseconds);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  readonly load = async (): Promise<void> => {
    if (this.loading) return;
    this.loading = true;
    this.problem = '';
    this.notify();
    try {
      this.value = await this.request(this.value);
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.loading = false;
    this.notify();
  };
}
