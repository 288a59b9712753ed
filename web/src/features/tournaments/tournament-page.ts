import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Participation, Tournament } from '../../core/protocol/tournaments';
import { AsyncResource } from '../../platform/net/async-resource';
import { ChatRoom } from '../../platform/net/chat-room';
import { readParticipation, readTournament } from '../../platform/net/tournaments';
import { router } from '../../platform/router/router';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import '../../widgets/chat/chat';
import { crosstable } from './crosstable';
import { pairings } from './pairings';
import { standings } from './standings';
import './tournament-actions';
import { notesOn, progressOf, termsOf } from './wording';
import './tournaments.css';

const REFRESH_MS = 2000;
/** An arena has too many games to fetch them all each time. */
const ARENA_GAMES_SHOWN = 50;

interface Shown {
  readonly tournament: Tournament;
  readonly own: Participation | null;
}

@customElement('hb-tournament-page')
export class TournamentPage extends LightElement {
  @property() tournamentId = '';
  private chat?: ChatRoom;
  private shown?: AsyncResource<Shown>;

  constructor() {
    super();
    watch(this, () => this.shown);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.shown = new AsyncResource((last) => this.read(last));
    this.shown.refreshEvery(REFRESH_MS, this.whileConnected);
    const chat = (this.chat = new ChatRoom('tournament', this.tournamentId));
    this.whileConnected.addEventListener('abort', () => chat.close());
  }

  protected override render(): unknown {
    if (!this.shown) return nothing;
    const { value, problem, load } = this.shown;
    if (!value) {
      const retry = retryButton(() => void load());
      return problem ? message(msg('The tournament did not load'), problem, retry) : nothing;
    }
    const { tournament, own } = value;
    return html`
      ${heading(tournament)}
      <hb-tournament-actions
        .tournament=${tournament}
        .own=${own}
        @acted=${load}
      ></hb-tournament-actions>
      ${problem && html`<p class="problem" role="status">${problem}</p>`} ${standings(tournament)}
      ${pairings(tournament)} ${crosstable(tournament)}
      <section class="tournament-chat">
        <h2 class="small-heading">${msg('Chat')}</h2>
        <hb-chat class="card" .room=${this.chat}></hb-chat>
      </section>
    `;
  }

  private async read(last?: Shown): Promise<Shown> {
    if (last?.tournament.status === 'finished') return last;
    const id = this.tournamentId;
    const lastGames = !last || last.tournament.format === 'arena' ? ARENA_GAMES_SHOWN : undefined;
    const [some, own] = await Promise.all([readTournament(id, lastGames), readParticipation(id)]);
    const isCut = some.format !== 'arena' && some.games.length === lastGames;
    const tournament = isCut ? await readTournament(id) : some;
    if (!this.isConnected) return { tournament, own };

    setTitle(tournament.name);
    // Only a game that begins now is opened, so that Back from a game can stay on this page.
    if (last && own?.game && own.game !== last.own?.game) router.go(`/g/${own.game}`);
    return { tournament, own };
  }
}

function heading(tournament: Tournament): TemplateResult {
  const { name, organiser } = tournament;
  return html`
    <header>
      <a class="muted" href="/tournaments">${msg('Tournaments')}</a>
      <h1><bdi>${name}</bdi></h1>
      <p class="muted">
        ${[...termsOf(tournament), msg(str`Organised by ${organiser}`)].join(' · ')}
      </p>
      <p class="progress" role="status">${progressOf(tournament)}</p>
      ${notesOn(tournament).map((note) => html`<p class="note">${note}</p>`)}
    </header>
  `;
}
