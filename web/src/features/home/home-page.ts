import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../../widgets/game-list/open-games';
import { LightElement } from '../../platform/ui/element';
import { setTitle } from '../../platform/ui/title';
import './new-game-form';
import { howItWorks, sampleGame } from './how-it-works';
import './home-page.css';

@customElement('hb-home-page')
export class HomePage extends LightElement {
  override connectedCallback(): void {
    super.connectedCallback();
    setTitle('Blind chess');
  }

  protected override render(): TemplateResult {
    return html`
      <header class="intro">
        <h1>Chess, with half the board in the dark</h1>
        <p>You see your own pieces. A moderator calls the rest. No sign-up.</p>
        <p><a href="/learn">New to it? Learn in two minutes</a></p>
      </header>
      <div class="start-options">
        <hb-new-game-form></hb-new-game-form>
        <p class="muted other-links">
          Or <a href="/import">import a PGN</a>, <a href="/puzzles">solve puzzles</a> or
          <a href="/boards">link a board</a>.
        </p>
        <hb-open-games></hb-open-games>
      </div>
      ${sampleGame()} ${howItWorks()}
    `;
  }
}
