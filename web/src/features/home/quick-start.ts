import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { HouseBot } from '../../core/protocol/resources';
import { formatTimeControl, parseTimeControl } from '../../domain/game/clock';
import { gameTypeLabel } from '../../domain/game/rulesets';
import { AsyncResource } from '../../platform/net/async-resource';
import { listBots } from '../../platform/net/games';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { botName } from '../../widgets/game-options/bot-note';
import { newGameFrom, type Setup } from '../../widgets/game-options/setup';

const USUAL_BOT = 'casual';

/** One button that starts a game with the form's choices, against a bot even if a friend is chosen. */
@customElement('hb-quick-start')
export class QuickStart extends LightElement {
  @property({ attribute: false }) setup!: Setup;
  @property({ attribute: false }) start!: (bot: string) => Promise<void>;

  private readonly bots = new AsyncResource(listBots);
  private readonly starting = new FormSubmission(this, async () =>
    this.start(this.botAmong(this.bots.value ?? (await listBots()))?.id ?? USUAL_BOT),
  );

  constructor() {
    super();
    watch(this, () => this.bots);
  }

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.starting;
    const game = newGameFrom(this.setup, USUAL_BOT);
    const bot = this.botAmong(this.bots.value ?? []);
    const clock = formatTimeControl(parseTimeControl(this.setup.clock));
    return html`
      <form class="quick-start" @submit=${submit}>
        <button class="button primary" aria-disabled=${busy} aria-describedby="quick-start-terms">
          ${msg('Play a bot now')}
        </button>
        <span class="muted" id="quick-start-terms"
          >${[gameTypeLabel(game), clock, bot && botName(bot)].filter(Boolean).join(' · ')}</span
        >
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      </form>
    `;
  }

  private botAmong(bots: readonly HouseBot[]): HouseBot | undefined {
    const { mode, opponent } = this.setup;
    const able = bots.filter(({ modes }) => modes.includes(mode));
    return able.find(({ id }) => id === opponent) ?? able.find(({ id }) => id === USUAL_BOT);
  }
}
