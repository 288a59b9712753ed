import { geometricMoves, promotesOn } from '../../core/chess/geometry';
import { TYPE_NAMES, type Promotion } from '../../core/chess/piece';
import { parsePlacement, piecesOf, type Placement } from '../../core/chess/placement';
import { fileOf, squaresOf, type Move, type Square } from '../../core/chess/square';
import { readTypedMove } from '../../core/chess/typed-move';
import { Observable } from '../../platform/state/observable';
import type { LiveGame } from './live-game';
import { rulesetOf } from './rulesets';

export type PlayableGame = Pick<
  LiveGame,
  'frame' | 'replay' | 'pendingMove' | 'send' | 'showNotice'
>;

/** The piece that the player has selected. It is valid only for the ply in which it was chosen. */
interface PieceSelection {
  readonly ply: number;
  readonly from: Square;
  readonly promotingOn?: Square;
}

/** Turns clicks and typed text into commits. Nothing is sent until a move is complete. */
export class MoveBuilder extends Observable {
  private lastSelection: PieceSelection | null = null;

  constructor(
    private readonly game: PlayableGame,
    private readonly hintsOn: () => boolean,
  ) {
    super();
  }

  /** The square of the piece that the next click on a destination will move. */
  get selected(): Square | null {
    return this.touched ?? this.selection?.from ?? null;
  }

  get hints(): readonly Square[] {
    return this.selected && this.hintsOn() ? this.destinations(this.selected) : [];
  }

  /** The destinations that were tried for the active piece this turn and found illegal. */
  get refused(): readonly Square[] {
    const { activeSquare } = this;
    return this.failedTries.filter(({ from }) => from === activeSquare).map(({ to }) => to);
  }

  /** Whether a pawn's move is waiting for `promote` or `deselect` to be called. */
  get promoting(): boolean {
    return this.selection?.promotingOn !== undefined;
  }

  pick(square: Square): void {
    const { selected, touched, own } = this;
    if (!selected && !own.has(square)) return;
    if (!this.checkTurn()) return;

    if (selected && !own.has(square) && (!this.hintsOn() || this.hints.includes(square))) {
      this.play({ from: selected, to: square });
    } else if (touched) {
      if (square !== touched) this.remindOfTouch(touched);
    } else if (own.has(square) && square !== selected) {
      this.select({ from: square });
    } else {
      this.deselect();
    }
  }

  /** Handles typed input. Returns whether it was accepted as a move or as the question "any?". */
  type(text: string): boolean {
    if (!this.checkTurn()) return false;
    if (/^any\??$/i.test(text.trim())) {
      this.game.send({ type: 'ask_any' });
      return true;
    }
    const { own, touched } = this;
    const destinations = (from: Square) => this.destinations(from);
    const parsed = readTypedMove(text, { own, touched, destinations });

    if ('problem' in parsed) {
      this.game.showNotice(parsed.problem);
      return false;
    }
    if (touched && parsed.move.from !== touched) {
      this.remindOfTouch(touched);
      return false;
    }
    this.play(parsed.move);
    return true;
  }

  promote(promotion: Promotion): void {
    const { selection } = this;
    if (selection?.promotingOn)
      this.play({ from: selection.from, to: selection.promotingOn, promotion });
  }

  /** Clears the selection. A piece that must move under touch-move stays selected. */
  deselect(): void {
    this.lastSelection = null;
    this.notify();
  }

  private get selection(): PieceSelection | null {
    const { frame } = this.game;
    return frame?.status === 'active' && frame.view.ply === this.lastSelection?.ply
      ? this.lastSelection
      : null;
  }

  private get touched(): Square | null {
    return this.game.frame?.status === 'active' ? this.game.frame.touched : null;
  }

  /** The square of the touched piece or, without touch-move, of the one selected or last tried. */
  private get activeSquare(): Square | null {
    const { frame } = this.game;
    if (!frame || rulesetOf(frame).touchMove) return this.touched;
    return this.selected ?? this.failedTries.at(-1)?.from ?? null;
  }

  private get failedTries(): Move[] {
    return (this.game.frame?.failedTries ?? []).flatMap((uci) => squaresOf(uci) ?? []);
  }

  private get own(): Placement {
    const { frame } = this.game;
    return frame?.you ? piecesOf(parsePlacement(frame.view.board), frame.you) : new Map();
  }

  private destinations(from: Square): readonly Square[] {
    const { frame, replay } = this.game;
    if (replay) return replay.legalMoves.get(from) ?? [];
    const moves = geometricMoves(this.own, frame?.view.castling ?? '', from);
    const isPawnCapture = (to: Square) =>
      this.own.get(from)?.type === 'p' && fileOf(to) !== fileOf(from);
    if (frame?.mustCaptureWithPawn) return moves.filter(isPawnCapture);
    return frame?.cannotCaptureWithPawn ? moves.filter((to) => !isPawnCapture(to)) : moves;
  }

  /** Returns whether the player may move now, and shows a notice if it is the opponent's turn. */
  private checkTurn(): boolean {
    const { frame, pendingMove } = this.game;
    if (frame?.status !== 'active' || pendingMove) return false;
    if (frame.view.toMove !== frame.you) this.game.showNotice('It is not your turn yet.');
    return frame.view.toMove === frame.you;
  }

  private remindOfTouch(square: Square): void {
    const name = TYPE_NAMES[this.own.get(square)?.type ?? 'p'];
    this.game.showNotice(
      `You touched the ${name} on ${square}. Choose a square that it can reach.`,
    );
  }

  private select(selection: Omit<PieceSelection, 'ply'>): void {
    this.lastSelection = { ...selection, ply: this.game.frame?.view.ply ?? 0 };
    this.game.showNotice('');
    this.notify();
  }

  private play(move: Move): void {
    const piece = this.own.get(move.from);
    if (this.failedTries.some(({ from, to }) => from === move.from && to === move.to)) {
      // The answer would be the same, and the opponent would hear one more failed try.
      this.game.showNotice(
        `You have tried ${move.from} to ${move.to} already. Try something else.`,
      );
    } else if (piece && promotesOn(piece, move.to) && !move.promotion) {
      this.select({ from: move.from, promotingOn: move.to });
    } else {
      this.game.send({ type: 'commit', ...move });
      this.deselect();
    }
  }
}
