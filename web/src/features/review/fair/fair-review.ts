import { fetchFairReview } from '../../../platform/net/review';
import type { FairPly, FairVerdicts } from '../../../core/protocol/review';
import { Observable } from '../../../platform/state/observable';
import { Progress } from '../model/analysis-poller';
import type { Study } from '../model/review-model';

/** A blind game's fair review. It costs the server a minute, so it is asked for only once opened. */
export class FairReview extends Observable {
  isOpen = false;
  progress?: Progress<FairVerdicts>;
  verdicts: FairVerdicts | null = null;

  constructor(
    readonly study: Study,
    private readonly signal: AbortSignal,
  ) {
    super();
  }

  /** Whether it stands in for the all-seeing engine just now. */
  get isShown(): boolean {
    return this.isOpen && this.verdicts !== null;
  }

  readonly toggle = (): void => {
    this.isOpen = !this.isOpen;
    this.progress ??= new Progress(
      () => fetchFairReview(this.study.record.id),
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
