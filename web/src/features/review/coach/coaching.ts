import { COLORS, type Color } from '../../../core/chess/piece';
import { formatPercent } from '../../../core/language/format';
import type { FairPly, FairReview, PendingFairReview } from '../../../core/protocol/coach';
import { turnBefore, type Turn } from '../../../domain/coach/turn';
import { chanceOfMover } from '../../../domain/coach/verdicts';
import type { GameNode } from '../../../domain/tree/model/contract';
import { fetchFairReview } from '../../../platform/net/coach';
import { identity } from '../../../platform/net/identity';
import { Observable } from '../../../platform/state/observable';
import type { Fault, Verdict } from '../../../widgets/components/base/verdict';
import { AnalysisPoller } from '../model/analysis-poller';
import type { ReviewModel } from '../model/review-model';

const BLUNDER_FROM = 0.2;

/** The coach's verdicts on a blind or fog game, as far as they have come. */
export class Coaching extends Observable {
  plies: ReadonlyMap<number, FairPly> = new Map();
  moments: Partial<Record<Color, readonly number[]>> = {};
  isWhole = false;
  showsPhantoms = false;
  readonly progress: AnalysisPoller<FairReview, PendingFairReview>;
  /** Whose phantoms to look for, unless the guest's. */
  readonly username = identity.username;

  constructor(
    readonly model: ReviewModel,
    signal: AbortSignal,
  ) {
    super();
    this.progress = new AnalysisPoller<FairReview, PendingFairReview>(
      () => model.ask((id) => fetchFairReview(id, this.side)),
      signal,
      ({ plies, moments }) => this.receive(plies, moments, true),
      ({ judged, moments = {} }) => judged && this.receive(judged, moments, false),
    );
  }

  /** The side that the reviewer is following, if either. */
  get side(): Color | undefined {
    const { viewpoint, you } = this.model;
    return viewpoint === 'whole' ? (you ?? undefined) : viewpoint;
  }

  get sides(): readonly Color[] {
    return this.side ? [this.side] : COLORS;
  }

  /** For the move list, by node id. */
  get verdicts(): ReadonlyMap<number, Verdict> {
    return new Map(
      this.model.line.flatMap((nodeId, ply) => {
        const judged = this.plies.get(ply);
        if (!judged) return [];
        const shownAs = formatPercent(chanceOfMover(judged));
        return [[nodeId, { classification: faultOf(judged), shownAs }]];
      }),
    );
  }

  nodeAt(ply: number): GameNode | undefined {
    return this.model.game.getNodes()[this.model.line[ply] ?? -1];
  }

  turnOf({ ply, by }: FairPly): Turn {
    const { ruleset, record } = this.model;
    return turnBefore(this.nodeAt(ply - 1)?.fen ?? '', by, { ruleset, startFen: record.startFen });
  }

  readonly showPhantoms = (isShown: boolean): void => {
    this.showsPhantoms = isShown;
    if (isShown) this.model.seeAs('whole');
    this.notify();
  };

  private receive(plies: readonly FairPly[], moments: Coaching['moments'], isWhole: boolean): void {
    this.plies = new Map(plies.map((judged) => [judged.ply, judged]));
    [this.moments, this.isWhole] = [moments, isWhole];
    this.notify();
  }
}

/** Only bad moves are marked, so that the few that matter stand out. */
export function faultOf({ verdict, loss }: FairPly): Fault | undefined {
  if (verdict !== 'bad') return undefined;
  return loss >= BLUNDER_FROM ? 'blunder' : 'mistake';
}
