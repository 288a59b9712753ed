import { render } from 'lit';
import type { Board } from '../board/board';
import { trackDrag } from '../board/drag';
import { glyph } from '../board/glyph';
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
    this.drag(press, piece, from, (to) => {
      if (to) this.store.move(from, to);
      else this.store.remove(from);
    });
  }

  pressPalette(press: PointerEvent, piece: Piece): void {
    this.drag(press, piece, null, (to) => {
      if (to) this.store.place(to, piece.type);
    });
  }

  /** A piece's letter puts its phantom on the focused square, and Delete takes it away. */
  pressKey(event: KeyboardEvent): void {
    const square = squareOfEvent(event);
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (isPieceType(key)) this.store.place(square, key);
    else if (key === 'delete' || key === 'backspace') this.store.remove(square);
  }

  private drag(
    press: PointerEvent,
    piece: Piece,
    from: Square | null,
    drop: (to: Square | null) => void,
  ): void {
    if (press.button !== 0 || !press.isPrimary) return;
    const image = document.createElement('div');
    trackDrag(press, {
      start: () => {
        image.className = 'dragged-phantom';
        image.style.width = `${this.board().clientWidth / 8}px`;
        render(glyph(piece), image);
        document.body.append(image);
        this.lift(from);
      },
      move: (at) => {
        image.style.translate = `${at.clientX}px ${at.clientY}px`;
        image.classList.toggle('off-board', !this.board().squareUnder(at));
      },
      end: (at) => {
        image.remove();
        if (at) drop(this.board().squareUnder(at));
        this.lift(null);
      },
    });
  }

  private lift(square: Square | null): void {
    this.lifted = square;
    this.notify();
  }
}
