import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import '../../../widgets/board/board';
import type { DragRules } from '../../../widgets/board/board';
import '../../../widgets/board/promotion';
import type { Promotion } from '../../../core/chess/piece';
import type { Square } from '../../../core/chess/square';
import { watch } from '../../../platform/state/watch';
import { LightElement } from '../../../platform/ui/element';
import type { PuzzleAttempt } from './puzzle-attempt';
import './puzzle-board.css';

/** The board on which a puzzle is solved, by click, tap, keyboard or drag. */
@customElement('hb-puzzle-board')
export class PuzzleBoard extends LightElement {
  @property({ attribute: false }) attempt!: PuzzleAttempt;

  constructor() {
    super();
    watch(this, () => this.attempt);
  }

  protected override render(): TemplateResult {
    const { attempt } = this;
    const { selected, wrong } = attempt;
    const marks = {
      selected,
      hints: selected ? attempt.destinations(selected) : [],
      refused: wrong && !selected ? [wrong.to] : [],
    };
    return html`
      <hb-board
        interactive
        .diagram=${attempt.diagram}
        .orientation=${attempt.side}
        .marks=${marks}
        .dragRules=${this.dragRules()}
        @square-pick=${({ detail }: CustomEvent<Square>) => attempt.pick(detail)}
        @square-cancel=${() => attempt.select(null)}
      ></hb-board>
      <hb-promotion
        .color=${attempt.side}
        .open=${attempt.promoting !== null}
        @promotion-pick=${({ detail }: CustomEvent<Promotion>) => attempt.promote(detail)}
        @promotion-cancel=${() => attempt.select(null)}
      ></hb-promotion>
    `;
  }

  private dragRules(): DragRules {
    const { attempt } = this;
    return {
      canLift: (square) => attempt.own.has(square),
      lift: (from) => attempt.select(from),
      drop: (from, to) => {
        if (to && attempt.destinations(from).includes(to)) attempt.pick(to);
        else if (to !== from) attempt.select(null);
      },
    };
  }
}
