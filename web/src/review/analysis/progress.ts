import { messageOf } from '../../net/http';
import { fetchAnalysis } from '../../net/review';
import type { Analysis } from '../../protocol/review';
import { Observable } from '../../state/observable';

const POLL_MS = 600;
const RETRY_MS = 4000;

/** Asks for a game's analysis until it is there, or until `signal` aborts. */
export class AnalysisProgress extends Observable {
  done = 0;
  /** 0 while the game waits its turn. */
  total = 0;
  problem = '';

  constructor(
    private readonly gameId: string,
    private readonly signal: AbortSignal,
    private readonly deliver: (analysis: Analysis) => void,
  ) {
    super();
    void this.poll();
  }

  private async poll(): Promise<void> {
    if (this.signal.aborted) return;
    try {
      const answer = await fetchAnalysis(this.gameId);
      if ('plies' in answer) {
        this.deliver(answer);
        return;
      }
      this.done = answer.done;
      this.total = answer.total;
      this.problem = '';
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.notify();
    setTimeout(() => void this.poll(), this.problem ? RETRY_MS : POLL_MS);
  }
}
