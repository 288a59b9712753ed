import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { shownPosition } from '../../domain/board-position/shown-position';
import { isPieceType, TYPE_NAMES } from '../../core/chess/piece';
import { chooseMove, sendOrder } from '../../platform/net/machine';
import type { MachineState, Order, BoardStatus } from '../../core/protocol/machine';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { machine } from './machine';
import './top-view';
import './panel.css';

const UNREACHABLE_MESSAGE = msg(
  'The board’s computer does not answer. This page keeps trying, and no game is lost.',
);

// It goes among the buttons, because a line of its own would shift the board in mid-game.
const POSITION_WAITING = html`<span class="machine-hint muted"
  >${msg('Sent position waits')}</span
>`;

const PROMOTIONS: Partial<Record<string, string>> = {
  q: msg('A queen'),
  r: msg('A rook'),
  b: msg('A bishop'),
  n: msg('A knight'),
};

/** Shows the machine's status, its buttons, and a view of the pieces from above. */
@customElement('hb-machine-panel')
export class MachinePanel extends LightElement {
  /** Whether the top view is open on a narrow screen. A wide screen always shows it. */
  @state() private expanded = false;

  constructor() {
    super();
    watch(this, () => machine);
    watch(this, () => shownPosition);
    watch(this, () => router);
  }

  protected override render(): unknown {
    const { state, geometry, isReachable, problem } = machine;
    if (!state || !geometry) return nothing;
    const { status, head, notices } = state;
    const toggleExpanded = () => (this.expanded = !this.expanded);
    return html`
      <hb-top-view ?hidden=${!this.expanded} .state=${state} .geometry=${geometry}></hb-top-view>
      <section
        class="machine card"
        aria-label=${msg('Board')}
        data-state=${isReachable ? status.state : 'stopped'}
      >
        <h2 class="small-heading">
          ${head ? msg('Simulated board · drag a piece to move it by hand') : msg('Board')}
        </h2>
        <p class="machine-message" role="status">
          ${isReachable ? status.message : UNREACHABLE_MESSAGE}
        </p>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        <div class="machine-actions">
          <button
            class="button expand-button"
            aria-expanded=${this.expanded}
            @click=${toggleExpanded}
          >
            ${this.expanded ? msg('Hide pieces') : msg('Show pieces')}</button
          >${isReachable ? actions(state) : nothing}
        </div>
        ${notices.map((notice) => html`<p class="problem">${notice}</p>`)}
      </section>
    `;
  }
}

function actions({ status, game, hasSensors }: MachineState): unknown[] {
  const needsHelp = status.state === 'mismatch';
  const isElsewhere = game?.isLive && router.path !== `/g/${game.id}`;
  return [
    choices(status),
    needsHelp && !hasSensors && button(msg('Done'), 'done', 'primary'),
    needsHelp && button(msg('I have reset all the pieces'), 'as-new'),
    shownPosition.line && !game?.isLive && followSwitch(),
    game?.canReveal && button(msg('Set up both sides'), 'reveal'),
    game?.hasPositionWaiting &&
      (game.isLive ? POSITION_WAITING : button(msg('Set up the sent position'), 'leave')),
    isElsewhere && html`<a class="button" href="/g/${game.id}">${msg('Open game')}</a>`,
    isElsewhere && button(msg('Put aside'), 'leave'),
    status.state === 'stopped' ? button(msg('Resume'), 'resume', 'primary end') : stopButton(),
  ].filter(Boolean);
}

function button(label: string, order: Order, look = ''): TemplateResult {
  const press = () => machine.enqueue(() => sendOrder(order));
  return html`<button class="button ${look}" @click=${press}>${label}</button>`;
}

/** Stop bypasses the request queue, so that it takes effect at once. */
function stopButton(): TemplateResult {
  const stop = () => sendOrder('stop').catch(() => undefined);
  return html`<button class="button end stop" @click=${stop}>${msg('Stop')}</button>`;
}

function choices({ choices: moves }: BoardStatus): TemplateResult[] {
  const isOneWay = new Set(moves.map((move) => move.slice(0, 4))).size === 1;
  return moves.map((move) => {
    const promotion = move.charAt(4);
    const piece = isPieceType(promotion) ? TYPE_NAMES[promotion] : '';
    const capture = msg(str`${move.slice(0, 2)} takes ${move.slice(2, 4)}`);
    const label = isOneWay ? PROMOTIONS[promotion] : `${capture} ${piece}`;
    const press = () => machine.enqueue(() => chooseMove(move));
    return html`<button class="button primary" @click=${press}>${label}</button>`;
  });
}

function followSwitch(): TemplateResult {
  const change = ({ target }: Event) => machine.follow((target as HTMLInputElement).checked);
  return html`
    <label class="switch">
      <input type="checkbox" role="switch" .checked=${machine.following} @change=${change} />
      ${msg('Follow on the board')}
    </label>
  `;
}
