import { msg } from '@lit/localize';
import { promotesOn } from '../../../core/chess/geometry';
import type { Color, Promotion } from '../../../core/chess/piece';
import { parsePlacement, piecesOf, type Placement } from '../../../core/chess/placement';
import type { Diagram } from '../../../core/chess/diagram';
import { replay } from '../../../core/chess/replay';
import { squaresOf, type Move, type Square } from '../../../core/chess/square';
import { readTypedMove } from '../../../core/chess/typed-move';
import { Observable } from '../../../platform/state/observable';
import { turnOf } from '../../../domain/tree/model/fen';
import { play, uciOf } from '../../../domain/tree/model/moves';
import type { Puzzle } from '../model/puzzle';

export const REPLY_MS = 450;
export const DEMONSTRATION_MS = 900;

/**
 * One attempt at a puzzle. It counts as failed after a wrong move or a look at the solution, though
 * the player may continue. `onVerdict` is called once.
 */
export class PuzzleAttempt extends Observable {
  readonly side: Color;
  /** The right moves so far, of both sides. */
  moves: readonly string[] = [];
  verdict: 'solved' | 'failed' | null = null;
  revealed = false;
  /** The last move tried, if it was wrong. */
  wrong: (Move & { readonly san: string }) | null = null;
  /** Why typed text was not taken as a move. */
  notice = '';
  selected: Square | null = null;
  /** A pawn's move that waits for `promote`. */
  promoting: Move | null = null;

  private fen: string;
  private mated = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly puzzle: Puzzle,
    private readonly onVerdict: (solved: boolean) => void,
  ) {
    super();
    this.fen = puzzle.fen;
    this.side = turnOf(puzzle.fen);
  }

  get over(): boolean {
    return this.mated || this.moves.length === this.puzzle.solution.length;
  }

  get awaitsPlayer(): boolean {
    return !this.over && !this.revealed && turnOf(this.fen) === this.side;
  }

  get diagram(): Diagram {
    const inCheck = replay(this.fen, [])?.diagrams[0]?.inCheck ?? null;
    const lastMove = squaresOf(this.moves.at(-1) ?? this.puzzle.lastMove);
    return { board: this.fen.split(' ')[0] ?? '', lastMove, inCheck };
  }

  /** The pieces that may be picked up now. */
  get own(): Placement {
    return this.awaitsPlayer ? piecesOf(parsePlacement(this.diagram.board), this.side) : new Map();
  }

  readonly destinations = (from: Square): readonly Square[] =>
    replay(this.fen, [])?.legalMoves.get(from) ?? [];

  /** Selects a piece, or moves the selected one. */
  pick(square: Square): void {
    const from = this.selected;
    if (from && this.destinations(from).includes(square)) this.tryMove({ from, to: square });
    else this.select(square === from ? null : square);
  }

  select(square: Square | null): void {
    this.selected = square && this.own.has(square) ? square : null;
    this.promoting = null;
    this.notice = '';
    this.notify();
  }

  promote(promotion: Promotion): void {
    if (this.promoting) this.tryMove({ ...this.promoting, promotion });
  }

  /**
   * Handles typed input and returns whether it was a legal move. Other text does not fail the
   * puzzle.
   */
  type(text: string): boolean {
    if (!this.awaitsPlayer) return false;
    const { own, destinations } = this;
    const parsed = readTypedMove(text, { own, destinations, touched: null });
    if ('move' in parsed && destinations(parsed.move.from).includes(parsed.move.to)) {
      this.tryMove(parsed.move);
      return true;
    }
    this.notice = 'problem' in parsed ? parsed.problem : msg('That move is not legal here.');
    this.notify();
    return false;
  }

  /** Plays out what is left of the solution. */
  reveal(): void {
    if (this.over || this.revealed) return;
    this.revealed = true;
    this.judge('failed');
    this.continueLine();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private tryMove({ from, to, promotion }: Move): void {
    const piece = this.own.get(from);
    const promotes = piece !== undefined && promotesOn(piece, to);
    if (promotes && !promotion) {
      this.promoting = { from, to };
      this.notify();
      return;
    }
    const played = play(this.fen, promotes ? { from, to, promotion } : { from, to });
    if (!played) return;
    if (played.san.endsWith('#') || uciOf(played) === this.puzzle.solution[this.moves.length]) {
      this.advance(uciOf(played));
    } else {
      this.wrong = { from, to, san: played.san };
      this.judge('failed');
      this.select(null);
    }
  }

  private continueLine(): void {
    this.advance(this.puzzle.solution[this.moves.length] ?? '');
  }

  private advance(move: string): void {
    this.stop();
    const played = play(this.fen, move);
    if (!played) return;
    this.fen = played.fen;
    this.mated = played.san.endsWith('#');
    this.moves = [...this.moves, move];
    this.wrong = null;
    if (this.over) {
      this.judge('solved');
    } else if (!this.awaitsPlayer) {
      const pause = this.revealed ? DEMONSTRATION_MS : REPLY_MS;
      this.timer = setTimeout(() => this.continueLine(), pause);
    }
    this.select(null);
  }

  private judge(verdict: 'solved' | 'failed'): void {
    if (this.verdict) return;
    this.verdict = verdict;
    this.onVerdict(verdict === 'solved');
  }
}
