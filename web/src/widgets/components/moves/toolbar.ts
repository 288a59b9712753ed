import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Callbacks } from '../../../domain/tree/model/contract';
import { icon, type IconName } from '../../../platform/ui/icons';
import { GameElement } from '../base/game-element';
import './toolbar.css';

/** Start, previous, next, end, and comments on or off. */
@customElement('hb-toolbar')
export class Toolbar extends GameElement {
  @state() private commentsHidden = false;

  protected override handlers(): Callbacks {
    return {
      onCursor: this.redraw,
      onTree: this.redraw,
      onView: ({ commentsHidden }) => (this.commentsHidden = commentsHidden),
    };
  }

  protected override render(): TemplateResult {
    const { game } = this;
    const node = game?.getNodes()[game.getCurrentNodeId()];
    const [atStart, atEnd] = [!node?.id, !node?.mainChild];
    return html`
      ${step('first', msg('Starting position'), atStart, () => game?.goToStart())}
      ${step('previous', msg('Previous move'), atStart, () => game?.goToPrev())}
      ${step('next', msg('Next move'), atEnd, () => game?.goToNext())}
      ${step('last', msg('End of the line'), atEnd, () => game?.goToEnd())}
      <button
        class="icon-button"
        type="button"
        aria-label=${msg('Hide comments')}
        title=${msg('Hide comments')}
        aria-pressed=${this.commentsHidden}
        @click=${() => game?.toggleComments()}
      >
        ${icon('comment')}
      </button>
    `;
  }
}

/** Uses `aria-disabled`, because a `disabled` button would lose focus at the end of the line. */
function step(name: IconName, label: string, idle: boolean, press: () => void): TemplateResult {
  return html`<button
    class="icon-button"
    type="button"
    aria-label=${label}
    title=${label}
    aria-disabled=${idle}
    @click=${press}
  >
    ${icon(name)}
  </button>`;
}
