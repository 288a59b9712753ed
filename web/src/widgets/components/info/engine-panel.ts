import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Callbacks, EngineSnapshot, Views } from '../../../domain/tree/model/contract';
import { moveLabel, moverOf } from '../../../domain/tree/model/lines';
import { playLine, uciOf, type Played } from '../../../domain/tree/model/moves';
import { variantOf } from '../../../domain/tree/model/variant';
import { GameElement } from '../base/game-element';
import { formatScore } from '../base/verdict';
import './engine-panel.css';

const MAX_PLIES_SHOWN = 12;

/** Each engine's score and line. Pressing a move of the line plays up to it. */
@customElement('hb-engine-panel')
export class EnginePanel extends GameElement {
  @state() private engines: Views['engine'] = {};

  protected override handlers(): Callbacks {
    return { onEngine: (engines) => (this.engines = engines), onCursor: this.redraw };
  }

  protected override render(): unknown {
    if (!this.game) return nothing;
    const fen = this.game.getCurrentFen();
    return Object.entries(this.engines).map(([id, snapshot]) =>
      this.engine(id, (snapshot.fen ?? fen) === fen ? snapshot : { name: snapshot.name }, fen),
    );
  }

  private engine(id: string, snapshot: EngineSnapshot, fen: string): TemplateResult {
    const { name = id, depth, message, pv } = snapshot;
    const line = playLine(
      fen,
      Array.isArray(pv) ? pv.slice(0, MAX_PLIES_SHOWN) : [],
      variantOf(this.game),
    );
    const moves = line.map(
      (move, index) =>
        html`<button class="san" type="button" @click=${() => this.play(line.slice(0, index + 1))}>
          ${index === 0 || moverOf(move) === 'w' ? moveLabel(move) : move.san}
        </button>`,
    );
    return html`
      <section aria-label=${msg('Engine')}>
        <b class="score">${formatScore(snapshot) || '…'}</b>
        <span class="name">${depth ? msg(str`${name}, depth ${depth}`) : name}</span>
        <p class="line">${message ?? moves}</p>
      </section>
    `;
  }

  private play(line: readonly Played[]): void {
    for (const move of line) this.game?.playMove(uciOf(move));
  }
}
