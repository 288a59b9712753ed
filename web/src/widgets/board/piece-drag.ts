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

export interface DragRules {
  /** The piece on that square, if it may be moved. */
  movable(square: Square): Piece | undefined;
  destinations(from: Square): readonly Square[];
  select(square: Square | null): void;
  /** Move the selected piece here. */
  drop(to: Square): void;
}

/** Lets the user drag pieces on the host's `hb-board`. The host must render `image`. */
export class PieceDrag {
  private dragged: { readonly from: Square; readonly piece: Piece } | null = null;

  constructor(private readonly host: Host) {}

  get lifted(): Square | null {
    return this.dragged?.from ?? null;
  }

  get image(): TemplateResult {
    return html`<div class="dragged-piece">${this.dragged && glyph(this.dragged.piece)}</div>`;
  }

  follow(press: PointerEvent, rules: DragRules): void {
    const board = press.currentTarget as Board;
    const from = board.squareUnder(press);
    const piece = from && rules.movable(from);
    if (!from || !piece || press.button !== 0) return;
    trackDrag(press, {
      start: () => {
        this.setDragged({ from, piece });
        rules.select(from);
      },
      move: ({ clientX, clientY }) => {
        const { left, top } = this.host.getBoundingClientRect();
        const image = this.host.querySelector<HTMLElement>('.dragged-piece');
        image?.style.setProperty('translate', `${clientX - left}px ${clientY - top}px`);
      },
      end: (at) => {
        this.setDragged(null);
        const to = at && board.squareUnder(at);
        if (to && rules.destinations(from).includes(to)) rules.drop(to);
        else if (to !== from) rules.select(null);
      },
    });
  }

  private setDragged(dragged: typeof this.dragged): void {
    this.dragged = dragged;
    this.host.requestUpdate();
  }
}
