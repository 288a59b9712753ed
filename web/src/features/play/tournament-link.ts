import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { LiveTournament } from '../../platform/net/live-tournament';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';

/** After a tournament's game: the way back to it and, once there is one, to the next game. */
@customElement('hb-tournament-link')
export class TournamentLink extends LightElement {
  @property() tournamentId = '';
  @property() gameId = '';
  private live?: LiveTournament;

  constructor() {
    super();
    watch(this, () => this.live);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.live = new LiveTournament(this.tournamentId, 0, this.whileConnected);
  }

  protected override render(): TemplateResult {
    const game = this.live?.own?.game;
    return game && game !== this.gameId
      ? html`<a class="button primary" href="/g/${game}">${msg('Next game')}</a>`
      : html`<a class="button" href="/tournaments/${this.tournamentId}">${msg('Tournament')}</a>`;
  }
}
