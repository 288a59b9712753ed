import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { describeOutcome, formatResult, winnerOf } from '../game/outcome';
import { listFinishedGames, pgnUrl } from '../net/api';
import { Remote } from '../net/remote';
import type { FinishedGame, FinishedPage } from '../protocol/resources';
import { watch } from '../state/watch';
import { LightElement } from '../ui/element';
import { icon } from '../ui/icons';
import { message, NEW_GAME_LINK, retryButton } from '../ui/message';
import { setTitle } from '../ui/title';
import { formatLength, gameRow } from './game-row';
import './open-games';
import './games-page.css';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

@customElement('hb-games-page')
export class GamesPage extends LightElement {
  private readonly finished = new Remote(withNextPage);

  constructor() {
    super();
    watch(this, () => this.finished);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('My games');
  }

  protected override render(): TemplateResult {
    return html`
      <h1>My games</h1>
      <hb-open-games></hb-open-games>
      ${this.list()}
    `;
  }

  private list(): TemplateResult {
    const { value, problem, loading, load } = this.finished;
    if (!value) {
      return problem
        ? message(
            'Your games did not load',
            problem,
            retryButton(() => void load()),
          )
        : message('Fetching your games…', 'They appear in a moment.');
    }
    if (value.games.length === 0) {
      const advice = 'Games that you finish in this browser are kept here, to replay or download.';
      return message('No finished games yet', advice, NEW_GAME_LINK);
    }
    return html`
      <section aria-label="Finished">
        <h2 class="eyebrow">Finished</h2>
        <ul class="game-list card">
          ${value.games.map(row)}
        </ul>
      </section>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      ${
        value.next &&
        html`<button class="button" aria-disabled=${loading} @click=${load}>
          Show older games
        </button>`
      }
    `;
  }
}

async function withNextPage(shown?: FinishedPage): Promise<FinishedPage> {
  const { games, next } = await listFinishedGames(shown?.next);
  return { games: [...(shown?.games ?? []), ...games], next };
}

function row(game: FinishedGame): TemplateResult {
  const { id, you, result, reason, plies, endedAt } = game;
  const facts = [
    describeOutcome(result, reason, you),
    formatLength(plies),
    DATE.format(new Date(endedAt)),
  ];
  const end = html`
    <span class="badge" ?data-bright=${winnerOf(result) === you}>${formatResult(result)}</span>
    <a class="icon-button" href=${pgnUrl(id)} download title="Download PGN">${icon('download')}</a>
  `;
  return gameRow(game, facts, end);
}
