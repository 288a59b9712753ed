import { msg, str } from '@lit/localize';
import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { listFinishedGames, pgnUrl } from '../../platform/net/games';
import { deleteImport } from '../../platform/net/imports';
import { undo, watchRemovals } from '../../platform/net/undo';
import type { GameSummary, GameSummaryPage } from '../../core/protocol/resources';
import { LightElement } from '../../platform/ui/element';
import { icon, iconButton } from '../../platform/ui/icons';
import { message, NEW_GAME_LINK, retryButton } from '../../platform/ui/message';
import { finishedRow } from '../../widgets/game-list/finished-row';
import { GamePages } from '../../widgets/game-list/game-pages';
import { titleOf } from '../../widgets/game-list/wording';

/** The player's finished and imported games, a page at a time. */
@customElement('hb-game-list')
export class GameList extends LightElement {
  /** The filters, as a query string. */
  @property() query = '';

  private readonly isGone = watchRemovals(this);
  private readonly pages = new GamePages(this);
  /** The previous results, which stay on the screen while results for new filters load. */
  private stale?: GameSummaryPage;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('query')) return;
    const shown = this.pages.rows?.value;
    this.stale = shown?.games.length ? shown : undefined;
    this.pages.start(listFinishedGames, this.query);
  }

  protected override render(): TemplateResult {
    const { value, problem } = this.pages.rows ?? {};
    const load = () => void this.pages.loadMore();
    if (!value && problem)
      return message(msg('Your games did not load'), problem, retryButton(load));
    const page = value ?? this.stale;
    if (!page) return message(msg('Fetching your games…'), msg('They appear in a moment.'));

    const games = page.games.filter(({ id }) => !this.isGone(id));
    if (games.length === 0 && !page.next) return this.emptyMessage();
    return html`
      <ul class="game-list card" aria-label=${msg('Finished')} aria-busy=${!value}>
        ${games.map((game) => this.row(game))}
      </ul>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      ${page.next && this.pages.moreButton()}
    `;
  }

  private emptyMessage(): TemplateResult {
    if (this.query) {
      const clear = html`<a class="button" href="/games">${msg('Clear the filters')}</a>`;
      return message(msg('No games match'), msg('Loosen a filter, or clear them all.'), clear);
    }
    const advice = msg('Games that you finish or import in this browser are kept here, to review.');
    return message(msg('No finished games yet'), advice, NEW_GAME_LINK);
  }

  private row(game: GameSummary): TemplateResult {
    const { id, source } = game;
    const download = html`<a
      class="icon-button"
      href=${pgnUrl(id)}
      download
      title=${msg('Download PGN')}
      >${icon('download')}</a
    >`;
    const remove = iconButton('trash', msg('Delete'), () =>
      undo.postpone(msg(str`Deleted: ${titleOf(game)}`), id, () => deleteImport(id)),
    );
    return finishedRow(game, { actions: source === 'import' ? remove : download });
  }
}
