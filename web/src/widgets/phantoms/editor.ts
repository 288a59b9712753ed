import type { Board } from '../board/board';
import { dragPiece } from '../board/piece-drag';
import { squareOfEvent } from '../board/squares';
import { isPieceType, type Color, type Piece, type PieceType } from '../../core/chess/piece';
import type { Placement } from '../../core/chess/placement';
import type { Square } from '../../core/chess/square';
import { Observable } from '../../platform/state/observable';
import { asPieces } from './model';
import type { PhantomStore } from './store';

/** Applies pointer and keyboard gestures to the phantoms on a board. */
export class PhantomEditor extends Observable {
  /** The square whose phantom is being dragged. */
  private lifted: Square | null = null;
  /** The phantom that was tapped, on the board or in the palette, and that the next tap places. */
  private tapped: { readonly square?: Square; readonly spare?: PieceType } = {};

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
    return asPieces(new Map(onBoard), this.color);
  }

  get selectedSquare(): Square | undefined {
    const { square } = this.tapped;
    return square && this.store.phantoms?.has(square) ? square : undefined;
  }

  get selectedSpare(): PieceType | undefined {
    return this.tapped.spare;
  }

  /** Selects the phantom on a square, or moves the selected one there. */
  pick(square: Square): void {
    const { selectedSquare: from, selectedSpare: spare, store } = this;
    const isAnother = !spare && square !== from && store.phantoms?.has(square);
    if (spare) store.place(square, spare);
    else if (from && !isAnother) store.move(from, square);
    this.select(isAnother ? { square } : {});
  }

  pickSpare(spare: PieceType): void {
    this.select(spare === this.selectedSpare ? {} : { spare });
  }

  removeSelected(): void {
    if (this.selectedSquare) this.store.remove(this.selectedSquare);
    this.deselect();
  }

  deselect(): void {
    this.select({});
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
      onDrop: (to) => {
        this.deselect();
        if (to) this.store.move(from, to);
        else this.store.remove(from);
      },
      onSlip: () => board.pick(from),
      onEnd: () => this.lift(null),
    });
  }

  pressPalette(press: PointerEvent, piece: Piece): void {
    const onDrop = (to: Square | null) => {
      if (to) this.store.place(to, piece.type);
    };
    const [onLift, onSlip] = [() => this.deselect(), () => this.pickSpare(piece.type)];
    dragPiece(press, { board: this.board(), piece, isPhantom: true, onLift, onDrop, onSlip });
  }

  /** A piece's letter puts its phantom on the focused square, and Delete takes it away. */
  pressKey(event: KeyboardEvent): void {
    const square = squareOfEvent(event);
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (isPieceType(key)) this.store.place(square, key);
    else if (key === 'delete' || key === 'backspace') this.store.remove(square);
  }

  private select(tapped: PhantomEditor['tapped']): void {
    this.tapped = tapped;
    this.notify();
  }

  private lift(square: Square | null): void {
    this.lifted = square;
    this.notify();
  }
}
