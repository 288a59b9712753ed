import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { BlockedPlayer } from '../../core/protocol/inbox';
import { AsyncResource } from '../../platform/net/async-resource';
import { blockPlayer, listBlocked, unblockPlayer } from '../../platform/net/challenges';
import { identity } from '../../platform/net/identity';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import './blocking.css';

/** Challenges or blocks another player. It shows nothing for one's own username. */
@customElement('hb-player-actions')
export class PlayerActions extends LightElement {
  @property() username = '';
  private readonly blocked = new AsyncResource(listBlocked);

  private readonly toggling = new FormSubmission(this, async () => {
    await (this.block ? unblockPlayer(this.block) : blockPlayer(this.username));
    await this.blocked.load();
  });

  constructor() {
    super();
    watch(this, () => this.blocked);
  }

  protected override render(): unknown {
    if (this.username === identity.username) return nothing;
    const { submit, busy, problem } = this.toggling;
    const toggle = html`<button class="button" aria-disabled=${busy}>
      ${this.block ? msg('Unblock') : msg('Block')}
    </button>`;
    return html`<form @submit=${submit}>
      <a class="button primary" href="/?invite=${this.username}">${msg('Challenge')}</a>
      ${identity.token ? toggle : nothing}
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    </form>`;
  }

  private get block(): BlockedPlayer | undefined {
    return this.blocked.value?.find(({ username }) => username === this.username);
  }
}
