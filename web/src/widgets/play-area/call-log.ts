import { msg } from '@lit/localize';
import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import type { PlayedMove } from '../../core/chess/replay';
import type { Call } from '../../domain/moderator/calls';
import { LightElement } from '../../platform/ui/element';
import './call-log.css';

/**
 * The moderator's calls. Once the moves are known it is the scoresheet too.
 *
 * It is no live region, because revealing the moves rewrites every line. Its page announces calls.
 *
 * @fires ply-pick - With the number of moves up to and including the one clicked.
 */
@customElement('hb-call-log')
export class CallLog extends LightElement {
  @property({ attribute: false }) calls: readonly Call[] = [];
  @property({ attribute: false }) moves?: readonly PlayedMove[];
  @property({ type: Number }) ply = 0;
  @property({ type: Boolean }) inThePast = false;
  @query('.calls') private scroller!: HTMLElement;

  protected override render(): TemplateResult {
    const empty = html`<p class="muted">${msg('Moves and failed tries are called here.')}</p>`;
    return html`
      <div class="calls" role="log" aria-live="off" aria-label=${msg('Calls')} tabindex="0">
        ${this.calls.length > 0 ? this.calls.map((call) => this.line(call)) : empty}
      </div>
    `;
  }

  protected override firstUpdated(): void {
    // The log also loses height when a phone is turned, or when a row of buttons appears.
    const resizes = new ResizeObserver(() => this.showCurrent());
    resizes.observe(this.scroller);
    this.whileConnected.addEventListener('abort', () => resizes.disconnect());
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (!this.inThePast || changed.has('ply')) this.showCurrent();
  }

  private showCurrent(): void {
    const { scroller } = this;
    if (!this.inThePast) {
      scroller.scrollTop = scroller.scrollHeight;
    } else {
      // `scrollIntoView` would move the page as well, and with it the board.
      const top = this.querySelector<HTMLElement>('.current')?.offsetTop ?? 0;
      scroller.scrollTop = top - scroller.clientHeight / 2;
    }
  }

  private line({ kind, text, move }: Call): TemplateResult {
    if (!move) return html`<p class="call ${kind}">${text}</p>`;
    const played = this.moves?.[move.ply];
    if (!played?.san) return html`<p class="call move" data-by=${move.by}>${text}</p>`;

    const ply = move.ply + 1;
    return html`
      <button
        class="call move ${ply === this.ply ? 'current' : ''}"
        data-by=${move.by}
        tabindex="-1"
        @click=${() => this.emit('ply-pick', ply)}
      >
        ${text}
        <span class="notation">
          ${played.number}${played.by === 'w' ? '.' : '…'} <b>${played.san}</b>
        </span>
      </button>
    `;
  }
}
