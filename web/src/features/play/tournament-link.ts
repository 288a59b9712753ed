import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Participation } from '../../core/protocol/tournaments';
import { AsyncResource } from '../../platform/net/async-resource';
import { readParticipation } from '../../platform/net/tournaments';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';

const REFRESH_MS = 2000;

/** After a tournament's game: the way back to it and, once there is one, to the next game. */
@customElement('hb-tournament-link')
export class TournamentLink extends LightElement {
  @property() tournamentId = '';
  @property() gameId = '';
  private own?: AsyncResource<Participation | null>;

  constructor() {
    super();
    watch(this, () => this.own);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.own = new AsyncResource(async (last) =>
      last?.status === 'finished' ? last : readParticipation(this.tournamentId),
    );
    this.own.refreshEvery(REFRESH_MS, this.whileConnected);
  }

  protected override render(): TemplateResult {
    const game = this.own?.value?.game;
    return game && game !== this.gameId
      ? html`<a class="button primary" href="/g/${game}">${msg('Next game')}</a>`
      : html`<a class="button" href="/tournaments/${this.tournamentId}">${msg('Tournament')}</a>`;
  }
}
