import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import '../../../widgets/board/board';
import { PieceDrag } from '../../../widgets/board/piece-drag';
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

  private readonly pieceDrag = new PieceDrag(this);

  constructor() {
    super();
    watch(this, () => this.attempt);
  }

  protected override render(): TemplateResult {
    const { attempt, pieceDrag } = this;
    const { selected, wrong } = attempt;
    const marks = {
      selected,
      hints: selected ? attempt.destinations(selected) : [],
      refused: wrong && !selected ? [wrong.to] : [],
    };
    return html`
      <hb-board
        interactive
        ?data-live=${attempt.awaitsPlayer}
        .diagram=${attempt.diagram}
        .orientation=${attempt.side}
        .marks=${marks}
        .lifted=${pieceDrag.lifted}
        @square-pick=${({ detail }: CustomEvent<Square>) => attempt.pick(detail)}
        @square-cancel=${() => attempt.select(null)}
        @pointerdown=${(press: PointerEvent) => this.followPress(press)}
      ></hb-board>
      ${pieceDrag.image}
      <hb-promotion
        .color=${attempt.side}
        .open=${attempt.promoting !== null}
        @promotion-pick=${({ detail }: CustomEvent<Promotion>) => attempt.promote(detail)}
        @promotion-cancel=${() => attempt.select(null)}
      ></hb-promotion>
    `;
  }

  private followPress(press: PointerEvent): void {
    const { attempt } = this;
    this.pieceDrag.follow(press, {
      movable: (square) => attempt.own.get(square),
      destinations: (from) => attempt.destinations(from),
      select: (square) => attempt.select(square),
      drop: (to) => attempt.pick(to),
    });
  }
}
