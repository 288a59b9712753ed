import { html, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import '../../board/board';
import type { Board } from '../../board/board';
import { trackDrag } from '../../board/drag';
import { glyph } from '../../board/glyph';
import '../../board/promotion';
import type { Promotion } from '../../chess/piece';
import type { Square } from '../../chess/square';
import { watch } from '../../state/watch';
import { LightElement } from '../../ui/element';
import type { Trial } from './trial';
import './puzzle-board.css';

/** The board of a trial, which takes clicks, taps, keys and drags. */
@customElement('hb-puzzle-board')
export class PuzzleBoard extends LightElement {
  @property({ attribute: false }) trial!: Trial;

  @state() private lifted: Square | null = null;
  @query('hb-board') private board!: Board;
  @query('.piece-in-hand') private hand!: HTMLElement;

  constructor() {
    super();
    watch(this, () => this.trial);
  }

  protected override render(): TemplateResult {
    const { trial, lifted } = this;
    const { selected, wrong } = trial;
    const held = lifted && trial.own.get(lifted);
    const marks = {
      selected,
      hints: selected ? trial.destinations(selected) : [],
      refused: wrong && !selected ? [wrong.to] : [],
    };
    return html`
      <hb-board
        interactive
        ?data-live=${trial.awaitsPlayer}
        .diagram=${trial.diagram}
        .orientation=${trial.side}
        .marks=${marks}
        .lifted=${lifted}
        @square-pick=${({ detail }: CustomEvent<Square>) => trial.pick(detail)}
        @square-cancel=${() => trial.select(null)}
        @pointerdown=${(press: PointerEvent) => this.followPress(press)}
      ></hb-board>
      <div class="piece-in-hand">${held && glyph(held)}</div>
      <hb-promotion
        .color=${trial.side}
        .open=${trial.promoting !== null}
        @promotion-pick=${({ detail }: CustomEvent<Promotion>) => trial.promote(detail)}
        @promotion-cancel=${() => trial.select(null)}
      ></hb-promotion>
    `;
  }

  private followPress(press: PointerEvent): void {
    const { trial } = this;
    const from = this.board.squareUnder(press);
    if (!from || press.button !== 0 || !trial.own.has(from)) return;
    trackDrag(press, {
      start: () => {
        this.lifted = from;
        trial.select(from);
      },
      move: ({ clientX, clientY }) => {
        const { left, top } = this.getBoundingClientRect();
        this.hand.style.translate = `${clientX - left}px ${clientY - top}px`;
      },
      end: (at) => {
        this.lifted = null;
        const to = at && this.board.squareUnder(at);
        if (to && trial.destinations(from).includes(to)) trial.pick(to);
        else if (to !== from) trial.select(null);
      },
    });
  }
}
