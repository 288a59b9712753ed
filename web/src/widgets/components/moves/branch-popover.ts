import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Callbacks } from '../../../domain/tree/model/contract';
import { childrenOf, moveLabel } from '../../../domain/tree/model/lines';
import { GameElement } from '../base/game-element';
import './branch-popover.css';

/**
 * Offers the next moves while the cursor stands at a fork, and is empty elsewhere.
 *
 * @fires motif-move-click
 */
@customElement('hb-branch-popover')
export class BranchPopover extends GameElement {
  protected override handlers(): Callbacks {
    return { onCursor: this.redraw, onTree: this.redraw };
  }

  protected override render(): unknown {
    if (!this.game) return nothing;
    const nodes = this.game.getNodes();
    const choices = childrenOf(nodes, nodes[this.game.getCurrentNodeId()]);
    if (choices.length < 2) return nothing;
    const buttons = choices.map(
      (node) =>
        html`<button class="button" type="button" @click=${() => this.chooseMove(node.id)}>
          ${moveLabel(node)}
        </button>`,
    );
    return html`<div role="group" aria-label=${msg('Choose a line')}>${buttons}</div>`;
  }
}
