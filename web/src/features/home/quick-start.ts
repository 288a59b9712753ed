import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatTimeControl, parseTimeControl } from '../../domain/game/clock';
import { gameTypeLabel } from '../../domain/game/rulesets';
import { createServerGame, listBots } from '../../platform/net/games';
import { router } from '../../platform/router/router';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { newGameFrom, type Setup } from '../../widgets/game-options/setup';

const USUAL_BOT = 'casual';

/** One button that starts a game with the form's choices, against a bot even if a friend is chosen. */
@customElement('hb-quick-start')
export class QuickStart extends LightElement {
  @property({ attribute: false }) setup!: Setup;

  private readonly starting = new FormSubmission(this, async () => {
    const { mode, opponent } = this.setup;
    const bot = (await listBots()).find(({ id, modes }) => id === opponent && modes.includes(mode));
    const { id } = await createServerGame(newGameFrom(this.setup, bot?.id ?? USUAL_BOT));
    router.go(`/g/${id}`);
  });

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.starting;
    const game = newGameFrom(this.setup, USUAL_BOT);
    const clock = formatTimeControl(parseTimeControl(this.setup.clock));
    return html`
      <form class="quick-start" @submit=${submit}>
        <button class="button primary" aria-disabled=${busy} aria-describedby="quick-start-terms">
          ${msg('Play a bot now')}
        </button>
        <span class="muted" id="quick-start-terms">${gameTypeLabel(game)} · ${clock}</span>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      </form>
    `;
  }
}
