import { messageOf } from '../../../platform/net/http';
import type { PendingAnalysis } from '../../../core/protocol/review';
import { Observable } from '../../../platform/state/observable';

const POLL_MS = 600;
const RETRY_MS = 4000;

/** Polls for a game's analysis or fair review until it is ready, or until `signal` aborts. */
export class AnalysisPoller<
  Judged extends { readonly plies: unknown },
  Pending extends PendingAnalysis = PendingAnalysis,
> extends Observable {
  done = 0;
  /** 0 while the game is still waiting in the server's queue. */
  total = 0;
  problem = '';
  /** False while the server runs no engine. Polling goes on slowly, in case one is started. */
  isAvailable = true;

  constructor(
    private readonly request: () => Promise<Judged | Pending>,
    private readonly signal: AbortSignal,
    private readonly onDone: (judged: Judged) => void,
    private readonly onPending?: (pending: Pending) => unknown,
  ) {
    super();
    void this.poll();
  }

  private async poll(): Promise<void> {
    if (this.signal.aborted) return;
    try {
      const answer = await this.request();
      if ('plies' in answer) {
        this.onDone(answer);
        return;
      }
      this.done = answer.done;
      this.total = answer.total;
      this.isAvailable = answer.available !== false;
      this.problem = '';
      this.onPending?.(answer);
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.notify();
    setTimeout(() => void this.poll(), this.problem || !this.isAvailable ? RETRY_MS : POLL_MS);
  }
}
