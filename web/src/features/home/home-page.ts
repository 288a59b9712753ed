import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import '../../widgets/game-list/open-games';
import { LightElement } from '../../platform/ui/element';
import { setTitle } from '../../platform/ui/title';
import { DEFAULT_SETUP, lastSetup, type Setup } from '../../widgets/game-options/setup';
import './new-game-form';
import './quick-start';
import { howItWorks, sampleGame } from './how-it-works';
import './home-page.css';

@customElement('hb-home-page')
export class HomePage extends LightElement {
  @state() private setup = lastSetup.read() ?? DEFAULT_SETUP;

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Blind chess'));
  }

  protected override render(): TemplateResult {
    return html`
      <header class="intro">
        <h1>${msg('Chess, with half the board in the dark')}</h1>
        <p>${msg('You see your own pieces. A moderator calls the rest. No sign-up.')}</p>
        <hb-quick-start .setup=${this.setup}></hb-quick-start>
        <p><a href="/learn">${msg('New to it? Learn in two minutes')}</a></p>
      </header>
      <div class="start-options">
        <hb-new-game-form
          @setup-change=${({ detail }: CustomEvent<Setup>) => (this.setup = detail)}
        ></hb-new-game-form>
        <p class="muted other-links">
          ${msg(html`Or <a href="/import">import a PGN</a>, <a href="/puzzles">solve puzzles</a> or <a href="/boards">link a board</a>.`)}
        </p>
        <hb-open-games></hb-open-games>
      </div>
      ${sampleGame()} ${howItWorks()}
    `;
  }
}
