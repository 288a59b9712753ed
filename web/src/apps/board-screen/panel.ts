import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { onShow } from '../../domain/board-position/shown-position';
import { isPieceType, TYPE_NAMES } from '../../core/chess/piece';
import { chooseMove, giveOrder } from '../../platform/net/machine';
import type { MachineState, Order, Status } from '../../core/protocol/machine';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { machine } from './machine';
import './top-view';
import './panel.css';

const AWAY = 'The board’s computer does not answer. This page keeps trying, and no game is lost.';

/** What the machine is doing, what it needs, and a view of it from above. */
@customElement('hb-machine-panel')
export class MachinePanel extends LightElement {
  /** On a narrow screen. A wide one always has room for the view. */
  @state() private unfolded = false;

  constructor() {
    super();
    watch(this, () => machine);
    watch(this, () => onShow);
    watch(this, () => router);
  }

  protected override render(): unknown {
    const { state, geometry, isReachable, problem } = machine;
    if (!state || !geometry) return nothing;
    const { status, head, notices } = state;
    const fold = () => (this.unfolded = !this.unfolded);
    return html`
      <hb-surface ?hidden=${!this.unfolded} .state=${state} .geometry=${geometry}></hb-surface>
      <section
        class="machine card"
        aria-label="Board"
        data-state=${isReachable ? status.state : 'stopped'}
      >
        <h2 class="eyebrow">
          ${head ? 'Simulated board · drag a piece to move it by hand' : 'Board'}
        </h2>
        <p class="machine-says" role="status">${isReachable ? status.message : AWAY}</p>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        <div class="machine-actions">
          <button class="button fold" aria-expanded=${this.unfolded} @click=${fold}>
            ${this.unfolded ? 'Hide' : 'Show'} pieces</button
          >${isReachable ? actions(state) : nothing}
        </div>
        ${notices.map((notice) => html`<p class="problem">${notice}</p>`)}
      </section>
    `;
  }
}

function actions({ status, game, hasSensors }: MachineState): unknown[] {
  const needsHand = status.state === 'mismatch';
  const isElsewhere = game?.isLive && router.path !== `/g/${game.id}`;
  return [
    choices(status),
    needsHand && !hasSensors && button('Done', 'done', 'primary'),
    needsHand && button('I have reset all the pieces', 'as-new'),
    onShow.line && !game?.isLive && followSwitch(),
    game?.canTakeBack && !isElsewhere && button('Take back', 'take-back'),
    game?.canReveal && button('Set up both sides', 'reveal'),
    isElsewhere && html`<a class="button" href="/g/${game.id}">Open game</a>`,
    isElsewhere && button('Put aside', 'leave'),
    status.state === 'stopped' ? button('Resume', 'resume', 'primary end') : stopButton(),
  ].filter(Boolean);
}

function button(label: string, order: Order, look = ''): TemplateResult {
  const press = () => machine.ask(() => giveOrder(order));
  return html`<button class="button ${look}" @click=${press}>${label}</button>`;
}

/** It waits behind no other request. */
function stopButton(): TemplateResult {
  const stop = () => giveOrder('stop').catch(() => undefined);
  return html`<button class="button end stop" @click=${stop}>Stop</button>`;
}

function choices({ choices: moves }: Status): TemplateResult[] {
  const isOneWay = new Set(moves.map((move) => move.slice(0, 4))).size === 1;
  return moves.map((move) => {
    const promotion = move.charAt(4);
    const piece = isPieceType(promotion) ? TYPE_NAMES[promotion] : '';
    const label = isOneWay
      ? `A ${piece}`
      : `${move.slice(0, 2)} takes ${move.slice(2, 4)} ${piece}`;
    const press = () => machine.ask(() => chooseMove(move));
    return html`<button class="button primary" @click=${press}>${label}</button>`;
  });
}

function followSwitch(): TemplateResult {
  const change = ({ target }: Event) => machine.follow((target as HTMLInputElement).checked);
  return html`
    <label class="switch">
      <input type="checkbox" role="switch" .checked=${machine.following} @change=${change} />
      Follow on the board
    </label>
  `;
}
