import { fetchFairReview } from '../../../platform/net/review';
import type { FairPly, FairVerdicts } from '../../../core/protocol/review';
import { Observable } from '../../../platform/state/observable';
import { AnalysisPoller } from '../model/analysis-poller';
import type { ReviewModel } from '../model/review-model';

/**
 * A blind game's fair review. It takes the server about a minute, so it is requested on opening.
 */
export class FairReview extends Observable {
  isOpen = false;
  progress?: AnalysisPoller<FairVerdicts>;
  verdicts: FairVerdicts | null = null;

  constructor(
    readonly model: ReviewModel,
    private readonly signal: AbortSignal,
  ) {
    super();
  }

  /** Whether the fair review is currently shown instead of the ordinary analysis. */
  get isShown(): boolean {
    return this.isOpen && this.verdicts !== null;
  }

  readonly toggle = (): void => {
    this.isOpen = !this.isOpen;
    this.progress ??= new AnalysisPoller(
      () => this.model.ask(fetchFairReview),
      this.signal,
      (verdicts) => {
        this.verdicts = verdicts;
        this.notify();
      },
    );
    this.notify();
  };

  at(ply: number): FairPly | undefined {
    return this.verdicts?.plies.find((judged) => judged.ply === ply);
  }
}
