import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { BlockedPlayer } from '../../core/protocol/inbox';
import { AsyncResource } from '../../platform/net/async-resource';
import { listBlocked, unblockPlayer } from '../../platform/net/challenges';
import { undo, watchRemovals } from '../../platform/net/undo';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import './blocking.css';

/** The players whom this one has blocked. It takes no room when there are none. */
@customElement('hb-blocked-players')
export class BlockedPlayers extends LightElement {
  private readonly isGone = watchRemovals(this);
  private readonly blocked = new AsyncResource(listBlocked);

  constructor() {
    super();
    watch(this, () => this.blocked);
  }

  protected override render(): unknown {
    const value = (this.blocked.value ?? []).filter(({ id }) => !this.isGone(id));
    if (value.length === 0) return nothing;
    return html`<section class="card account-card">
      <h2>${msg('Blocked players')}</h2>
      <p class="muted">${msg('They cannot challenge you, or meet you through the lobby.')}</p>
      <ul>
        ${value.map((player) => this.row(player))}
      </ul>
    </section>`;
  }

  private row(player: BlockedPlayer): TemplateResult {
    const unblock = () =>
      undo.postpone(msg(str`Unblocked: ${player.name}`), player.id, () => unblockPlayer(player));
    return html`<li>
      <bdi class="one-line">${player.name}</bdi>
      <button class="button" aria-label=${msg(str`Unblock ${player.name}`)} @click=${unblock}>
        ${msg('Unblock')}
      </button>
    </li>`;
  }
}
