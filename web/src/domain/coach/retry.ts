import { msg } from '@lit/localize';
import type { FairPly } from '../../core/protocol/coach';
import type { ArchiveRecord } from '../../core/protocol/review';
import { fetchFairReview, judgeRetry, retryTurn } from '../../platform/net/coach';
import { messageOf, RequestError } from '../../platform/net/http';
import { fetchRecord } from '../../platform/net/review';
import { Observable } from '../../platform/state/observable';
import { pastOf, type Past } from './past';
import { Practice } from './practice';
import { turnBefore, type Turn } from './turn';
import { isGoodEnough } from './verdicts';

export type RetryStage = 'trying' | 'judging' | 'unjudged' | 'wrong' | 'solved' | 'revealed';

/** One turn of a finished game, played again with the pieces hidden. `onVerdict` is called once. */
export class Retry extends Observable {
  stage: RetryStage = 'trying';
  /** The verdict on the latest attempt. */
  attempt?: FairPly;
  problem = '';
  readonly past: Past;
  readonly turn: Turn;
  private hasVerdict = false;

  private constructor(
    readonly record: ArchiveRecord,
    /** The verdict on the turn as it was played in the game. */
    readonly played: FairPly,
    readonly practice: Practice,
    private readonly onVerdict: (solved: boolean) => void,
  ) {
    super();
    const { frame } = practice;
    if (!frame) throw new RequestError(0, practice.notice);
    const ruleset = record.mode === 'blind' ? frame.ruleset : undefined;
    this.past = pastOf(record, frame, played.by);
    this.turn = turnBefore(frame.view.board, played.by, { ruleset, startFen: record.startFen });
    practice.subscribe(() => {
      if (this.stage === 'trying' && practice.frame?.view.ply === played.ply) void this.judge();
      this.notify();
    });
  }

  /** Rejects with a `RequestError`. */
  static async open(id: string, ply: number, onVerdict: (solved: boolean) => void): Promise<Retry> {
    const practice = new Practice((tries) => retryTurn(id, { ply, tries }));
    const [record, review] = await Promise.all([
      fetchRecord(id),
      fetchFairReview(id),
      practice.show([]),
    ]);
    const played = ('plies' in review ? review.plies : review.judged)?.find((it) => it.ply === ply);
    if (played) return new Retry(record, played, practice, onVerdict);
    throw new RequestError(0, practice.notice || msg('The coach has not judged that move yet.'));
  }

  get isOver(): boolean {
    return this.stage === 'solved' || this.stage === 'revealed';
  }

  readonly judge = async (): Promise<void> => {
    const { tries } = this.practice;
    this.enter('judging');
    const answer = await judgeRetry(this.record.id, { ply: this.played.ply, tries }).catch(
      messageOf,
    );
    if (this.stage !== 'judging' || tries !== this.practice.tries) return;
    if (typeof answer === 'string') {
      this.enter('unjudged', answer);
      return;
    }
    this.attempt = answer;
    this.count(isGoodEnough(answer));
    this.enter(isGoodEnough(answer) ? 'solved' : 'wrong');
  };

  readonly startOver = async (): Promise<void> => {
    if (await this.practice.show([])) this.enter('trying');
  };

  readonly reveal = async (): Promise<void> => {
    this.count(false);
    this.enter('revealed');
    await this.practice.show([]);
  };

  private count(solved: boolean): void {
    if (!this.hasVerdict) this.onVerdict(solved);
    this.hasVerdict = true;
  }

  private enter(stage: RetryStage, problem = ''): void {
    [this.stage, this.problem] = [stage, problem];
    this.notify();
  }
}
