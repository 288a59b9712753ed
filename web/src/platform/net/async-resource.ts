import { Observable } from '../state/observable';
import { messageOf } from './http';

/** Something that the server has to be asked for: at once, and again on each `load`. */
export class AsyncResource<T> extends Observable {
  /** The last answer, which a later failure leaves in place. */
  value?: T;
  problem = '';
  loading = false;

  constructor(private readonly request: (last?: T) => Promise<T>) {
    super();
    void this.load();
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
