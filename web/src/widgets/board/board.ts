import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { KeyedNode } from '@lichess-org/chessground/types';
import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { STARTING_DIAGRAM, type Diagram } from '../../core/chess/diagram';
import type { Color } from '../../core/chess/piece';
import type { Placement } from '../../core/chess/placement';
import { shift, type Square, type Step } from '../../core/chess/square';
import { LightElement } from '../../platform/ui/element';
import { rowsFor, squareOfEvent, squares, type Marks } from './squares';
import '@lichess-org/chessground/assets/chessground.base.css';
import './board.css';

/** The direction of each arrow key when White is at the bottom. */
const ARROWS: Partial<Record<string, Step>> = {
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/**
 * Draws a position and reports which squares are chosen. It knows no rules and no game.
 *
 * Chessground draws and animates the pieces, over a grid of our own that takes all input.
 *
 * @fires square-pick - With the square, on a click, a tap, Enter or Space.
 * @fires square-cancel - On Escape.
 */
@customElement('hb-board')
export class Board extends LightElement {
  @property({ attribute: false }) diagram: Diagram = STARTING_DIAGRAM;
  @property() orientation: Color = 'w';
  @property({ attribute: false }) marks: Marks = {};
  /** Translucent pieces that are not part of the position. */
  @property({ attribute: false }) phantomPieces: Placement = new Map();
  @property({ type: Boolean }) interactive = false;
  /** The square whose piece is being dragged. It is dimmed, and does not slide when put down. */
  @property({ attribute: false }) lifted: Square | null = null;

  @state() private lastFocused: Square | null = null;
  @query('.pieces') private pieceLayer!: HTMLElement;
  private ground?: Api;
  private drawnBoard = '';

  /** Returns null off the board. */
  squareUnder({ clientX, clientY }: MouseEvent): Square | null {
    const { left, top, width } = this.getBoundingClientRect();
    const index = (offset: number) => Math.floor((offset / width) * 8);
    return rowsFor(this.orientation)[index(clientY - top)]?.[index(clientX - left)] ?? null;
  }

  protected override render(): TemplateResult {
    const { diagram, orientation, marks, phantomPieces } = this;
    const home = orientation === 'w' ? 'e2' : 'e7';
    const tabStop = this.interactive ? (this.lastFocused ?? home) : null;
    return html`
      <div
        @click=${(click: Event) => this.pick(click)}
        @keydown=${(key: KeyboardEvent) => this.pressKey(key)}
        @focusin=${(focus: Event) => (this.lastFocused = squareOfEvent(focus))}
      >
        ${squares({ diagram, orientation, marks, phantomPieces, tabStop })}
      </div>
      <div class="pieces cg-wrap" aria-hidden="true"></div>
    `;
  }

  protected override updated(changed: PropertyValues<this>): void {
    const fen = this.diagram.board;
    const orientation = this.orientation === 'w' ? 'white' : 'black';
    this.ground ??= Chessground(this.pieceLayer, {
      fen,
      orientation,
      viewOnly: true,
      coordinates: false,
      drawable: { enabled: false, visible: false },
    });
    // Setting the same position again would cut a running animation short.
    if (fen !== this.drawnBoard || orientation !== this.ground.state.orientation) {
      const still = changed.get('lifted') ?? matchMedia('(prefers-reduced-motion: reduce)').matches;
      this.ground.set({ fen, orientation, animation: { enabled: !still } });
    }
    this.drawnBoard = fen;
    for (const piece of this.pieceLayer.querySelectorAll<KeyedNode>('piece')) {
      piece.classList.toggle('lifted', piece.cgKey === this.lifted);
    }
  }

  private pick(event: Event): void {
    const square = squareOfEvent(event);
    if (square && this.interactive) this.emit('square-pick', square);
  }

  private pressKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) this.moveFocus(step);
    else if (event.key === 'Enter' || event.key === ' ') this.pick(event);
    else if (event.key === 'Escape') this.emit('square-cancel');
    else return;
    event.preventDefault();
  }

  private moveFocus([files, ranks]: Step): void {
    const sign = this.orientation === 'w' ? 1 : -1;
    const next = this.lastFocused && shift(this.lastFocused, [files * sign, ranks * sign]);
    if (next) this.querySelector<HTMLElement>(`[data-square=${next}]`)?.focus();
  }
}
