import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import '../../features/linked-boards/boards.css';
import '../../widgets/game-list/open-games';
import type { OpenGames } from '../../widgets/game-list/open-games';
import '../../features/home/new-game-form';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { setTitle } from '../../platform/ui/title';
import { machine } from './machine';

const REFRESH_MS = 3000;

/** The board's start page. It polls, so that games joined in another browser appear here too. */
@customElement('hb-start-page')
export class StartPage extends LightElement {
  @query('hb-open-games') private openGames!: OpenGames;

  constructor() {
    super();
    watch(this, () => machine);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Board'));
    const timer = setInterval(() => {
      if (machine.isReachable) this.openGames.refresh();
    }, REFRESH_MS);
    this.whileConnected.addEventListener('abort', () => clearInterval(timer));
  }

  protected override render(): TemplateResult {
    return html`
      <div class="link-page start-page">
        <h1 class="visually-hidden">${msg('Play')}</h1>
        <hb-open-games></hb-open-games>
        <hb-new-game-form .botsOnly=${machine.state?.link.state !== 'online'}></hb-new-game-form>
      </div>
    `;
  }
}
