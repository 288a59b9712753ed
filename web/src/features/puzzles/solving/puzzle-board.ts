import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import '../../../widgets/board/board';
import { Carrier } from '../../../widgets/board/piece-drag';
import '../../../widgets/board/promotion';
import type { Promotion } from '../../../core/chess/piece';
import type { Square } from '../../../core/chess/square';
import { watch } from '../../../platform/state/watch';
import { LightElement } from '../../../platform/ui/element';
import type { Trial } from './puzzle-attempt';
import './puzzle-board.css';

/** The board of a trial, which takes clicks, taps, keys and drags. */
@customElement('hb-puzzle-board')
export class PuzzleBoard extends LightElement {
  @property({ attribute: false }) trial!: Trial;

  private readonly carrier = new Carrier(this);

  constructor() {
    super();
    watch(this, () => this.trial);
  }

  protected override render(): TemplateResult {
    const { trial, carrier } = this;
    const { selected, wrong } = trial;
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
        .lifted=${carrier.lifted}
        @square-pick=${({ detail }: CustomEvent<Square>) => trial.pick(detail)}
        @square-cancel=${() => trial.select(null)}
        @pointerdown=${(press: PointerEvent) => this.followPress(press)}
      ></hb-board>
      ${carrier.image}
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
    this.carrier.follow(press, {
      movable: (square) => trial.own.get(square),
      destinations: (from) => trial.destinations(from),
      select: (square) => trial.select(square),
      drop: (to) => trial.pick(to),
    });
  }
}
