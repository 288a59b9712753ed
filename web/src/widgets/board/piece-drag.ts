import { html, type TemplateResult } from 'lit';
import type { Piece } from '../../core/chess/piece';
import type { Square } from '../../core/chess/square';
import type { Board } from './board';
import { trackDrag } from './drag';
import { glyph } from './glyph';
import './piece-drag.css';

interface Host extends HTMLElement {
  requestUpdate(): void;
}

export interface Moves {
  /** The piece on that square, if it may be moved. */
  movable(square: Square): Piece | undefined;
  destinations(from: Square): readonly Square[];
  select(square: Square | null): void;
  /** Move the selected piece here. */
  drop(to: Square): void;
}

/** Lets the pieces of the host's `hb-board` be dragged. The host renders `image`. */
export class Carrier {
  private held: { readonly from: Square; readonly piece: Piece } | null = null;

  constructor(private readonly host: Host) {}

  get lifted(): Square | null {
    return this.held?.from ?? null;
  }

  get image(): TemplateResult {
    return html`<div class="piece-in-hand">${this.held && glyph(this.held.piece)}</div>`;
  }

  follow(press: PointerEvent, moves: Moves): void {
    const board = press.currentTarget as Board;
    const from = board.squareUnder(press);
    const piece = from && moves.movable(from);
    if (!from || !piece || press.button !== 0) return;
    trackDrag(press, {
      start: () => {
        this.hold({ from, piece });
        moves.select(from);
      },
      move: ({ clientX, clientY }) => {
        const { left, top } = this.host.getBoundingClientRect();
        const image = this.host.querySelector<HTMLElement>('.piece-in-hand');
        image?.style.setProperty('translate', `${clientX - left}px ${clientY - top}px`);
      },
      end: (at) => {
        this.hold(null);
        const to = at && board.squareUnder(at);
        if (to && moves.destinations(from).includes(to)) moves.drop(to);
        else if (to !== from) moves.select(null);
      },
    });
  }

  private hold(held: typeof this.held): void {
    this.held = held;
    this.host.requestUpdate();
  }
}
