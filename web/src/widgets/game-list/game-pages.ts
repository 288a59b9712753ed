import { msg } from '@lit/localize';
import { html, type ReactiveControllerHost, type TemplateResult } from 'lit';
import type { GameSummaryPage } from '../../core/protocol/resources';
import { AsyncResource } from '../../platform/net/async-resource';
import { ListPlace } from '../../platform/router/list-place';
import { watch } from '../../platform/state/watch';

const PAGE_ROWS = 20;
const MAX_ROWS_A_REQUEST = 100;
const MAX_ROWS_RESTORED = 1000;

/** Fetches one page. The query holds its `limit` and `cursor`. */
type ListGames = (query: URLSearchParams) => Promise<GameSummaryPage>;

/** A list of games that grows a page at a time, and is as long again after a reload or Back. */
export class GamePages {
  rows?: AsyncResource<GameSummaryPage>;
  private readonly place: ListPlace;

  constructor(host: ReactiveControllerHost) {
    this.place = new ListPlace(host, () => this.rows?.value !== undefined);
    watch(host, () => this.rows);
  }

  start(list: ListGames, filters = ''): void {
    const count = Math.min(this.place.rowsOf('games') ?? PAGE_ROWS, MAX_ROWS_RESTORED);
    this.rows = new AsyncResource((shown) =>
      withMoreRows(list, filters, shown ? PAGE_ROWS : count, shown),
    );
  }

  readonly loadMore = async (): Promise<void> => {
    await this.rows?.load();
    const count = this.rows?.value?.games.length ?? 0;
    if (count > PAGE_ROWS) this.place.setRows('games', count);
  };

  moreButton(): TemplateResult {
    return html`
      <button
        class="button more"
        aria-disabled=${Boolean(this.rows?.loading)}
        @click=${this.loadMore}
      >
        ${msg('Show older games')}
      </button>
    `;
  }
}

async function withMoreRows(
  list: ListGames,
  filters: string,
  count: number,
  shown?: GameSummaryPage,
): Promise<GameSummaryPage> {
  const query = new URLSearchParams(filters);
  query.set('limit', String(Math.min(count, MAX_ROWS_A_REQUEST)));
  if (shown?.next) query.set('cursor', shown.next);
  const { games, next } = await list(query);
  const page = { games: [...(shown?.games ?? []), ...games], next };
  return next && count > MAX_ROWS_A_REQUEST
    ? withMoreRows(list, filters, count - MAX_ROWS_A_REQUEST, page)
    : page;
}
