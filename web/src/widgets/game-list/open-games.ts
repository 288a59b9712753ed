import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { listOpenGames } from '../../platform/net/games';
import { AsyncResource } from '../../platform/net/async-resource';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { unfinishedRow } from './unfinished-row';

/** The player's unfinished games. It takes no room when there are none. */
@customElement('hb-open-games')
export class OpenGames extends LightElement {
  private readonly games = new AsyncResource(listOpenGames);

  constructor() {
    super();
    watch(this, () => this.games);
  }

  refresh(): void {
    void this.games.load();
  }

  protected override render(): unknown {
    const { value: games = [], problem, load } = this.games;
    if (!problem && games.length === 0) return nothing;
    return html`
      <section aria-label=${msg('In progress')}>
        <h2 class="small-heading">${msg('In progress')}</h2>
        ${
          problem
            ? html`<p class="muted">
                ${problem} <button class="link-button" @click=${load}>${msg('Try again')}</button>
              </p>`
            : html`<ul class="game-list card">
                ${games.map(unfinishedRow)}
              </ul>`
        }
      </section>
    `;
  }
}
