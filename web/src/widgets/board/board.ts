import { Chessground } from '@lichess-org/chessground';
import type { Api } from '@lichess-org/chessground/api';
import type { KeyedNode } from '@lichess-org/chessground/types';
import { html, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { STARTING_DIAGRAM, type Diagram } from '../../core/chess/diagram';
import type { Color } from '../../core/chess/piece';
import {
  parsePlacement,
  withMove,
  writePlacement,
  type Placement,
} from '../../core/chess/placement';
import { shift, type Square, type Step } from '../../core/chess/square';
import { LightElement } from '../../platform/ui/element';
import { dragPiece } from './piece-drag';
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

/** Which pieces can be dragged, and what follows. */
export interface DragRules {
  canLift(square: Square): boolean;
  lift(from: Square): void;
  /** `to` is null off the board, and `from` for a piece that is put back. */
  drop(from: Square, to: Square | null): void;
}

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
  /** Without these, no piece can be dragged. */
  @property({ attribute: false }) dragRules?: DragRules;

  /** The square whose piece is being dragged. */
  @state() private lifted: Square | null = null;
  @state() private lastFocused: Square | null = null;
  @query('.pieces') private pieceLayer!: HTMLElement;
  private ground?: Api;
  private drawnBoard = '';
  /** A piece that was dropped is there already, so it must not slide to its square. */
  private justDropped = false;

  /** Returns null off the board. */
  squareUnder({ clientX, clientY }: MouseEvent): Square | null {
    const { left, top, width } = this.getBoundingClientRect();
    const index = (offset: number) => Math.floor((offset / width) * 8);
    return rowsFor(this.orientation)[index(clientY - top)]?.[index(clientX - left)] ?? null;
  }

  /** Does what a click on the square does. */
  pick(square: Square | null): void {
    if (square && this.interactive) this.emit('square-pick', square);
  }

  override focus(options?: FocusOptions): void {
    this.querySelector<HTMLElement>('[tabindex="0"]')?.focus(options);
  }

  protected override render(): TemplateResult {
    const { diagram, orientation, marks, phantomPieces } = this;
    const home = orientation === 'w' ? 'e2' : 'e7';
    const tabStop = this.interactive ? (this.lastFocused ?? home) : null;
    const canLift = (square: Square) => this.dragRules?.canLift(square) ?? false;
    return html`
      <div
        @click=${(click: Event) => this.pick(squareOfEvent(click))}
        @pointerdown=${(press: PointerEvent) => this.press(press)}
        @keydown=${(key: KeyboardEvent) => this.pressKey(key)}
        @focusin=${(focus: Event) => (this.lastFocused = squareOfEvent(focus))}
      >
        ${squares({ diagram, orientation, marks, phantomPieces, tabStop, canLift })}
      </div>
      <div class="pieces cg-wrap" aria-hidden="true"></div>
    `;
  }

  protected override updated(): void {
    // A try is drawn as made while it waits for its answer, and slides back if it is refused.
    const { pending } = this.marks;
    const { board } = this.diagram;
    const fen = pending ? writePlacement(withMove(parsePlacement(board), pending)) : board;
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
      const still = this.justDropped || matchMedia('(prefers-reduced-motion: reduce)').matches;
      this.ground.set({ fen, orientation, animation: { enabled: !still } });
    }
    this.drawnBoard = fen;
    for (const piece of this.pieceLayer.querySelectorAll<KeyedNode>('piece')) {
      piece.classList.toggle('lifted', piece.cgKey === this.lifted);
    }
  }

  private press(press: PointerEvent): void {
    const from = squareOfEvent(press);
    const piece = from && parsePlacement(this.diagram.board).get(from);
    if (!from || !piece || !this.dragRules?.canLift(from)) return;
    dragPiece(press, {
      board: this,
      piece,
      onLift: () => {
        this.lifted = from;
        this.dragRules?.lift(from);
      },
      onDrop: (to) => {
        this.justDropped = true;
        requestAnimationFrame(() => (this.justDropped = false));
        this.dragRules?.drop(from, to);
      },
      onEnd: () => (this.lifted = null),
    });
  }

  private pressKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    if (step) this.moveFocus(step);
    else if (event.key === 'Enter' || event.key === ' ') this.pick(squareOfEvent(event));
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
