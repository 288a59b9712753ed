import { msg, str } from '@lit/localize';
import { promotesOn } from '../../core/chess/geometry';
import type { Promotion } from '../../core/chess/piece';
import type { Placement } from '../../core/chess/placement';
import { squaresOf, type Move, type Square } from '../../core/chess/square';
import { asksAny, readTypedMove } from '../../core/chess/typed-move';
import { Observable } from '../../platform/state/observable';
import { destinations, ownPieces } from './destinations';
import type { LiveGame } from './live-game';
import { touchReminder } from './touch-reminder';

export type PlayableGame = Pick<
  LiveGame,
  'frame' | 'replay' | 'pendingMove' | 'send' | 'showNotice'
>;

/** The piece that the player has selected. It is valid only until their move at `ply`. */
interface PieceSelection {
  readonly ply: number;
  readonly from: Square;
  readonly promotingOn?: Square;
}

/**
 * Turns clicks, drags and typed text into commits. Nothing is sent until a move is complete. One
 * made on the opponent's turn is kept as the premove, until `follow` finds that the turn has come.
 */
export class MoveBuilder extends Observable {
  private lastSelection: PieceSelection | null = null;
  private queued: { readonly ply: number; readonly move: Move } | null = null;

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

  get premove(): Move | null {
    return this.queued?.move ?? null;
  }

  /** Whether a pawn's move is waiting for `promote` or `deselect` to be called. */
  get promoting(): boolean {
    return this.selection?.promotingOn !== undefined;
  }

  pick(square: Square): void {
    const { selected, touched } = this;
    if (!this.isReady) return;

    if (selected && this.accepts(selected, square)) {
      this.play({ from: selected, to: square });
    } else if (touched) {
      if (square !== touched) this.remindOfTouch(touched);
    } else if (this.own.has(square) && square !== selected) {
      this.select({ from: square });
    } else {
      this.deselect();
    }
  }

  canLift(square: Square): boolean {
    return this.game.frame?.status === 'active' && this.own.has(square);
  }

  lift(from: Square): void {
    const { touched } = this;
    if (touched && touched !== from) this.remindOfTouch(touched);
    else this.select({ from });
  }

  /** A piece that is put back stays selected. `to` is null off the board. */
  drop(from: Square, to: Square | null): void {
    if (to === from) return;
    const mayMove = this.isReady && this.own.has(from) && (this.touched ?? from) === from;
    if (to && mayMove && this.accepts(from, to)) this.play({ from, to });
    else this.deselect();
  }

  /** Call it whenever the game changes. Tries the premove, unless the player knows it to be illegal. */
  follow(): void {
    const { queued } = this;
    if (!queued) return;
    const isCurrent = this.game.frame?.status === 'active' && queued.ply === this.nextOwnPly;
    if (isCurrent && !this.isOwnTurn) return;

    this.deselect();
    if (!isCurrent) return;
    if (this.destinations(queued.move.from).includes(queued.move.to)) this.play(queued.move);
    else this.game.showNotice(msg('Your premove is not possible now.'));
  }

  /** Handles typed input. Returns whether it was accepted as a move or as the question "any?". */
  type(text: string): boolean {
    if (!this.isReady) return false;
    if (asksAny(text)) return this.askAny();
    const { own, touched } = this;
    const parsed = readTypedMove(text, {
      own,
      touched,
      destinations: (from) => this.destinations(from),
    });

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

  /** Clears the selection and the premove. A piece that must move under touch-move stays selected. */
  deselect(): void {
    this.lastSelection = this.queued = null;
    this.notify();
  }

  /** Whether the game is on, and the last try has been answered. */
  private get isReady(): boolean {
    return this.game.frame?.status === 'active' && !this.game.pendingMove;
  }

  private get isOwnTurn(): boolean {
    return this.game.frame?.view.toMove === this.game.frame?.you;
  }

  private get nextOwnPly(): number {
    return (this.game.frame?.view.ply ?? 0) + (this.isOwnTurn ? 0 : 1);
  }

  private get selection(): PieceSelection | null {
    const last = this.lastSelection;
    return last?.ply === this.nextOwnPly && this.canLift(last.from) ? last : null;
  }

  private get touched(): Square | null {
    return this.game.frame?.status === 'active' ? this.game.frame.touched : null;
  }

  /** The square of the touched piece or, without touch-move, of the one selected or last tried. */
  private get activeSquare(): Square | null {
    if (this.game.frame?.ruleset?.touchMove ?? true) return this.touched;
    return this.selected ?? this.failedTries.at(-1)?.from ?? null;
  }

  private get failedTries(): Move[] {
    return (this.game.frame?.failedTries ?? []).flatMap((uci) => squaresOf(uci) ?? []);
  }

  private get own(): Placement {
    const { frame } = this.game;
    return frame ? ownPieces(frame) : new Map();
  }

  private destinations(from: Square): readonly Square[] {
    const { frame, replay } = this.game;
    return frame ? destinations(frame, replay, from) : [];
  }

  /** Without hints, any square that is free of own pieces is worth a try. */
  private accepts(from: Square, to: Square): boolean {
    return this.destinations(from).includes(to) || (!this.hintsOn() && !this.own.has(to));
  }

  private askAny(): boolean {
    if (this.isOwnTurn) this.game.send({ type: 'ask_any' });
    else this.game.showNotice(msg('It is not your turn yet.'));
    return this.isOwnTurn;
  }

  private remindOfTouch(square: Square): void {
    this.game.showNotice(touchReminder(this.own.get(square)?.type ?? 'p', square));
  }

  private select(selection: Omit<PieceSelection, 'ply'>): void {
    this.lastSelection = { ...selection, ply: this.nextOwnPly };
    this.queued = null;
    this.game.showNotice('');
    this.notify();
  }

  private play(move: Move): void {
    const piece = this.own.get(move.from);
    if (
      this.isOwnTurn &&
      this.failedTries.some(({ from, to }) => from === move.from && to === move.to)
    ) {
      // The answer would be the same, and the opponent would hear one more failed try.
      this.game.showNotice(
        msg(str`You have tried ${move.from} to ${move.to} already. Try something else.`),
      );
    } else if (piece && promotesOn(piece, move.to) && !move.promotion) {
      this.select({ from: move.from, promotingOn: move.to });
    } else if (this.isOwnTurn) {
      this.game.send({ type: 'commit', ...move });
      this.deselect();
    } else {
      this.lastSelection = null;
      this.queued = { ply: this.nextOwnPly, move };
      this.game.showNotice('');
      this.notify();
    }
  }
}
