import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { listPublicGames } from '../../platform/net/standings';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { finishedRow } from '../../widgets/game-list/finished-row';
import { GamePages } from '../../widgets/game-list/game-pages';

@customElement('hb-public-games')
export class PublicGames extends LightElement {
  @property() username = '';
  private readonly pages = new GamePages(this);

  override connectedCallback(): void {
    this.pages.start((query) => listPublicGames(this.username, query));
    super.connectedCallback();
  }

  protected override render(): TemplateResult {
    return html`
      <h2 class="small-heading">${msg('Public games')}</h2>
      ${this.content()}
    `;
  }

  private content(): TemplateResult {
    const { value, problem } = this.pages.rows ?? {};
    if (!value && problem) {
      const retry = retryButton(() => void this.pages.loadMore());
      return message(msg('The games did not load'), problem, retry);
    }
    if (!value?.games.length) {
      const none = msg('None yet. Games from the lobby and from tournaments are listed here.');
      return html`<p class="card muted no-games">${value ? none : msg('Looking…')}</p>`;
    }
    return html`
      <ul class="game-list card" aria-label=${msg('Public games')}>
        ${value.games.map((game) => finishedRow(game, { isOwn: false }))}
      </ul>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      ${value.next && this.pages.moreButton()}
    `;
  }
}
