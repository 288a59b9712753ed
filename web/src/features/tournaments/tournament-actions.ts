import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Participation, Tournament } from '../../core/protocol/tournaments';
import { prepareToSummon } from '../../domain/inbox/summons';
import { messageOf } from '../../platform/net/http';
import { identity } from '../../platform/net/identity';
import { signInAddress } from '../../platform/router/way-back';
import {
  actInTournament,
  tournamentPgnUrl,
  type TournamentAction,
} from '../../platform/net/tournaments';
import { LightElement } from '../../platform/ui/element';

@customElement('hb-tournament-actions')
export class TournamentActions extends LightElement {
  @property({ attribute: false }) tournament!: Tournament;
  @property({ attribute: false }) own: Participation | null = null;
  @state() private problem = '';
  @state() private confirming = false;
  private busy = false;

  protected override render(): TemplateResult {
    const { id, next, games } = this.tournament;
    const hasResults = games.some(({ result }) => result);
    return html`
      <div>
        ${this.own?.game && html`<a class="button primary" href="/g/${this.own.game}">${msg('To your game')}</a>`}
        ${this.entry()} ${this.organising()}
        ${hasResults ? html`<a class="button" href=${tournamentPgnUrl(id)} download>PGN</a>` : nothing}
        ${next && html`<a class="button" href="/tournaments/${next}">${msg('Next week')}</a>`}
      </div>
      ${this.problem ? html`<p class="problem" role="alert">${this.problem}</p>` : this.advice()}
    `;
  }

  private get isOrganiser(): boolean {
    return this.tournament.organiser === identity.username;
  }

  private entry(): unknown {
    const { status, format, standings, watch } = this.tournament;
    if (status === 'finished') return nothing;
    if (this.own?.joined)
      return this.button('withdraw', msg('Withdraw', { id: 'leave-tournament' }));
    const isEntered = standings.some(({ username }) => username === identity.username);
    const seesAll = this.isOrganiser && watch === 'all';
    const isOpen = status === 'waiting' || isEntered || (format === 'arena' && !seesAll);
    if (!isOpen) return nothing;
    return this.own
      ? this.button('join', msg('Join'), 'primary')
      : html`<a class="button primary" href=${signInAddress()}>${msg('Sign in to join')}</a>`;
  }

  private organising(): unknown {
    if (!this.isOrganiser || this.tournament.status !== 'waiting') return nothing;
    const callOff = this.confirming
      ? this.button('cancel', msg('Yes, call it off'), 'danger')
      : html`<button class="button" @click=${() => (this.confirming = true)}>
          ${msg('Call off')}
        </button>`;
    return html`${this.button('start', msg('Start now'))} ${callOff}`;
  }

  private advice(): unknown {
    const { status, clock } = this.tournament;
    if (!this.own?.joined || this.own.game || status === 'finished' || clock?.perMove)
      return nothing;
    return html`<p class="muted">
      ${msg('Keep this page open, even in the background. Your next game opens by itself, and calls you.')}
    </p>`;
  }

  private button(action: TournamentAction, label: string, look = ''): TemplateResult {
    // Ignore the second click of a double click, which would hit the button that replaced this one.
    const click = ({ detail: clicks }: MouseEvent) => clicks < 2 && this.act(action);
    return html`<button class="button ${look}" @click=${click}>${label}</button>`;
  }

  private async act(action: TournamentAction): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    if (action === 'join') prepareToSummon();
    try {
      await actInTournament(this.tournament.id, action);
      this.problem = '';
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.busy = this.confirming = false;
  }
}
