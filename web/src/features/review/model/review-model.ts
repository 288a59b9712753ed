import type { Color } from '../../../core/chess/piece';
import type { Verdict } from '../../../widgets/components/base/verdict';
import type { Ruleset } from '../../../core/protocol/frames';
import type { Analysis, ArchiveRecord, ReviewCall } from '../../../core/protocol/review';
import { RequestError } from '../../../platform/net/http';
import { Observable } from '../../../platform/state/observable';
import { hidesPieces } from '../../../domain/game/modes';
import type { Game, GameNode } from '../../../domain/tree/model/contract';
import { pathTo } from '../../../domain/tree/model/lines';
import { groupCallsByPosition, type PositionCalls, type Viewpoint } from './position-calls';
import { playedLine } from './played-line';

export interface ReviewData {
  readonly record: ArchiveRecord;
  /** The game as the server has it, without the reviewer's notes. */
  readonly pgn: string;
  readonly calls: readonly ReviewCall[];
  /** The reviewer's colour, if they played. */
  readonly you: Color | null;
  readonly ruleset?: Ruleset;
}

/**
 * The state of a review: the editable game tree, plus the played game's record, calls and analysis.
 */
export class ReviewModel extends Observable {
  readonly record: ArchiveRecord;
  /** The id under which the server has the game. */
  gameId: string;
  readonly pgn: string;
  readonly you: Color | null;
  readonly ruleset?: Ruleset;
  /** Indexed by ply. */
  readonly callsByPosition: readonly PositionCalls[];
  /** The played moves' node ids, by ply. */
  line: readonly number[] = [];
  analysis: Analysis | null = null;
  verdicts: ReadonlyMap<number, Verdict> = new Map();
  viewpoint: Viewpoint = 'whole';
  /** Whose verdicts are shown. Only a game with hidden pieces has the coach's. */
  judge: 'coach' | 'engine';
  /** The board stays turned to this side when the viewpoint is the whole again. */
  lastSeenSide?: Color;

  constructor(
    readonly game: Game,
    { record, pgn, calls, you, ruleset }: ReviewData,
    /** Gives the game's new id, if it can outlive the import that it was. */
    private readonly findAgain?: () => Promise<string>,
  ) {
    super();
    this.record = record;
    this.gameId = record.id;
    this.pgn = pgn;
    this.you = you;
    this.ruleset = ruleset;
    this.judge = hidesPieces(record) ? 'coach' : 'engine';
    this.callsByPosition = groupCallsByPosition(calls, ruleset);
    game.subscribe('tree', () => this.refreshPlayedLine());
    game.subscribe('cursor', () => this.notify());
  }

  get node(): GameNode | undefined {
    return this.game.getNodes()[this.game.getCurrentNodeId()];
  }

  /** The cursor's ply or, in a variation, the ply at which that variation left the played game. */
  get playedPly(): number {
    const path = pathTo(this.game.getNodes(), this.game.getCurrentNodeId());
    return path.findLast((node) => this.wasPlayed(node))?.ply ?? 0;
  }

  wasPlayed(node: GameNode | undefined): boolean {
    return node !== undefined && this.line[node.ply] === node.id;
  }

  readonly seeAs = (viewpoint: Viewpoint): void => {
    this.viewpoint = viewpoint;
    if (viewpoint !== 'whole') this.lastSeenSide = viewpoint;
    this.notify();
  };

  readonly judgeBy = (judge: ReviewModel['judge']): void => {
    this.judge = judge;
    this.notify();
  };

  goToPly(ply: number): void {
    const nodeId = this.line[ply];
    if (nodeId !== undefined) this.game.goToMove(nodeId);
  }

  /** Goes to the first of these plies after the cursor, wrapping around to the start. */
  goToNextOf(plies: readonly number[]): void {
    const current = this.playedPly;
    this.goToPly(plies.find((ply) => ply > current) ?? plies[0] ?? current);
  }

  /** Makes a request about the game. */
  async ask<Answer>(request: (gameId: string) => Promise<Answer>): Promise<Answer> {
    try {
      return await request(this.gameId);
    } catch (error) {
      if (!(this.findAgain && error instanceof RequestError && error.status === 404)) throw error;
      this.gameId = await this.findAgain();
      return request(this.gameId);
    }
  }

  receive(analysis: Analysis): void {
    this.analysis = analysis;
    this.refreshPlayedLine();
  }

  private refreshPlayedLine(): void {
    this.line = playedLine(this.game.getNodes(), this.record.moves);
    this.verdicts = new Map(
      this.line.flatMap((nodeId, ply) => {
        const judged = this.analysis?.plies[ply - 1];
        return judged ? [[nodeId, judged]] : [];
      }),
    );
    this.notify();
  }
}
