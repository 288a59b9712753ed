import type { Board } from '../board/board';
import { dragPiece } from '../board/piece-drag';
import { squareOfEvent } from '../board/squares';
import { isPieceType, type Color, type Piece } from '../../core/chess/piece';
import type { Placement } from '../../core/chess/placement';
import type { Square } from '../../core/chess/square';
import { Observable } from '../../platform/state/observable';
import type { PhantomStore } from './store';

/** Applies pointer and keyboard gestures to the phantoms on a board. */
export class PhantomEditor extends Observable {
  /** The square whose phantom is being dragged. */
  private lifted: Square | null = null;

  constructor(
    readonly store: PhantomStore,
    readonly color: Color,
    private readonly board: () => Board,
  ) {
    super();
    store.subscribe(() => this.notify());
  }

  get phantomPieces(): Placement {
    const onBoard = [...(this.store.phantoms ?? [])].filter(([square]) => square !== this.lifted);
    return new Map(onBoard.map(([square, type]) => [square, { color: this.color, type }]));
  }

  pressBoard(press: PointerEvent): void {
    const from = squareOfEvent(press);
    const piece = from && this.phantomPieces.get(from);
    if (!piece) return;
    const board = this.board();
    dragPiece(press, {
      board,
      piece,
      isPhantom: true,
      onLift: () => this.lift(from),
      onDrop: (to) => (to ? this.store.move(from, to) : this.store.remove(from)),
      onSlip: () => board.pick(from),
      onEnd: () => this.lift(null),
    });
  }

  pressPalette(press: PointerEvent, piece: Piece): void {
    const onDrop = (to: Square | null) => {
      if (to) this.store.place(to, piece.type);
    };
    dragPiece(press, { board: this.board(), piece, isPhantom: true, onDrop });
  }

  /** A piece's letter puts its phantom on the focused square, and Delete takes it away. */
  pressKey(event: KeyboardEvent): void {
    const square = squareOfEvent(event);
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (isPieceType(key)) this.store.place(square, key);
    else if (key === 'delete' || key === 'backspace') this.store.remove(square);
  }

  private lift(square: Square | null): void {
    this.lifted = square;
    this.notify();
  }
}
