import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { router } from '../../platform/router/router';
import { LightElement } from '../../platform/ui/element';
import { setTitle } from '../../platform/ui/title';
import { filterBar } from './filter-bar';
import { readFilters } from './filters';
import './game-list';
import '../../widgets/game-list/open-games';
import { tabs } from '../../widgets/game-list/tabs';
import '../../widgets/game-list/list-page.css';

const TYPING_PAUSE_MS = 200;

@customElement('hb-games-page')
export class GamesPage extends LightElement {
  /** The filters that were in the URL when the page was opened. */
  @state() private initial = new URLSearchParams();
  @state() private query = '';
  private debounce?: ReturnType<typeof setTimeout>;

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('My games'));
    this.readAddress();
    const unsubscribe = router.subscribe(() => this.readAddress());
    this.whileConnected.addEventListener('abort', unsubscribe);
  }

  protected override render(): TemplateResult {
    return html`
      <div class="list-page">
        ${tabs('/games')}
        <hb-open-games></hb-open-games>
        <section>
          ${keyed(this.initial, filterBar(this.initial, this.filter))}
          <hb-game-list .query=${this.query}></hb-game-list>
        </section>
      </div>
    `;
  }

  private readAddress(): void {
    clearTimeout(this.debounce);
    if (!router.path.startsWith('/games')) return;
    this.initial = readFilters(location.search);
    this.query = this.initial.toString();
  }

  private readonly filter = (filters: URLSearchParams): void => {
    clearTimeout(this.debounce);
    this.debounce = setTimeout(() => {
      this.query = filters.toString();
      const address = this.query ? `${router.path}?${this.query}` : router.path;
      router.entry.rewrite({ address, state: null });
    }, TYPING_PAUSE_MS);
  };
}
