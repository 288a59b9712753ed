import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { TournamentSummary } from '../../core/protocol/tournaments';
import { AsyncResource } from '../../platform/net/async-resource';
import { listTournaments } from '../../platform/net/tournaments';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { countOfPlayers, stateOf, termsOf } from './wording';
import '../../widgets/game-list/list-page.css';
import '../../widgets/game-list/list-row.css';
import './tournaments.css';

const REFRESH_MS = 10_000;

const SECTIONS = [
  ['active', msg('Under way')],
  ['waiting', msg('Coming up')],
  ['finished', msg('Finished')],
] as const;

@customElement('hb-tournaments-page')
export class TournamentsPage extends LightElement {
  private readonly tournaments = new AsyncResource(listTournaments);

  constructor() {
    super();
    watch(this, () => this.tournaments);
    setTitle(msg('Tournaments'));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.tournaments.refreshEvery(REFRESH_MS, this.whileConnected);
  }

  protected override render(): TemplateResult {
    return html`
      <div class="list-page">
        <header class="tournament-heading">
          <h1>${msg('Tournaments')}</h1>
          <a class="button primary" href="/tournaments/new">${msg('Organise one')}</a>
        </header>
        ${this.lists()}
      </div>
    `;
  }

  private lists(): unknown {
    const { value, problem, load } = this.tournaments;
    if (!value) {
      const retry = retryButton(() => void load());
      return problem ? message(msg('The tournaments did not load'), problem, retry) : nothing;
    }
    if (value.length === 0) {
      return message(msg('No tournament yet'), msg('Organise one, and send your club its link.'));
    }
    return SECTIONS.map(([status, title]) => {
      const rows = value.filter((each) => each.status === status).map(row);
      if (rows.length === 0) return nothing;
      return html`<section aria-label=${title}>
        <h2 class="small-heading">${title}</h2>
        <ul class="card game-list">
          ${rows}
        </ul>
      </section>`;
    });
  }
}

function row(tournament: TournamentSummary): TemplateResult {
  const { id, name, status, players } = tournament;
  return html`
    <li class="game-row">
      <a class="tournament-link" href="/tournaments/${id}">
        <b><bdi>${name}</bdi></b>
        <span class="muted">${termsOf(tournament).join(' · ')}</span>
        ${status === 'active' ? nothing : html`<span class="muted">${stateOf(tournament)}</span>`}
      </a>
      <span class="badge">${countOfPlayers(players)}</span>
    </li>
  `;
}
