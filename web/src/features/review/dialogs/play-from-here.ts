import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { router } from '../../../platform/router/router';
import { COLOR_NAMES, COLORS, type Color } from '../../../core/chess/piece';
import { botLabel, botNote } from '../../../widgets/game-options/bot-note';
import { modeChoice } from '../../../widgets/game-options/mode-choice';
import { DEFAULT_RULES, rulesFor } from '../../../domain/game/rulesets';
import { rulesChoice } from '../../../widgets/game-options/rules-choice';
import { createServerGame, listBots } from '../../../platform/net/games';
import { AsyncResource } from '../../../platform/net/async-resource';
import type { Mode } from '../../../core/protocol/frames';
import type { HouseBot } from '../../../core/protocol/resources';
import { watch } from '../../../platform/state/watch';
import { turnOf } from '../../../domain/tree/model/fen';
import { LightElement } from '../../../platform/ui/element';
import { retryButton } from '../../../platform/ui/message';
import { segments } from '../../../platform/ui/segments';
import { FormSubmission } from '../../../platform/ui/form-submission';

/** Starts a game against a bot from a position, and goes to it. */
@customElement('hb-play-from-here')
export class PlayFromHere extends LightElement {
  @property() fen = '';
  @property() mode: Mode = 'vanilla';
  @property() rules = DEFAULT_RULES;
  @state() private chosenColor?: Color;
  @state() private chosenBot?: string;

  private readonly bots = new AsyncResource(listBots);
  private readonly submission = new FormSubmission(this, async () => {
    const { mode, color, bot, fen: startFen } = this;
    if (!bot) return;
    const rules = rulesFor(mode, this.rules);
    const { id } = await createServerGame({ mode, rules, color, opponent: bot.id, startFen });
    router.go(`/g/${id}`);
  });

  constructor() {
    super();
    watch(this, () => this.bots);
  }

  protected override render(): TemplateResult {
    const { bot, submission } = this;
    if (this.bots.problem) {
      return html`<p class="problem">${this.bots.problem}</p>
        ${retryButton(() => void this.bots.load())}`;
    }
    const noBot = this.bots.loading ? msg('Looking…') : msg('No bot plays this game.');
    return html`
      <form @submit=${submission.submit}>
        ${modeChoice(this.mode, (mode) => (this.mode = mode))}
        ${rulesChoice(this.mode, this.rules, (rules) => (this.rules = rules))}
        ${segments({
          name: 'opponent',
          legend: msg('Opponent'),
          options: this.candidates.map((each) => [each.id, botLabel(each, this.mode)]),
          chosen: bot?.id ?? '',
          choose: (id) => (this.chosenBot = id),
          note: bot ? botNote(bot, this.mode) : noBot,
        })}
        ${segments({
          legend: msg('Your side'),
          options: COLORS.map((color) => [color, COLOR_NAMES[color]]),
          chosen: this.color,
          choose: (color) => (this.chosenColor = color),
          note: { w: msg('White is to move.'), b: msg('Black is to move.') }[turnOf(this.fen)],
        })}
        ${submission.problem && html`<p class="problem" role="alert">${submission.problem}</p>`}
        <button class="button primary" ?disabled=${!bot || submission.busy}>
          ${msg('Start the game')}
        </button>
      </form>
    `;
  }

  private get color(): Color {
    return this.chosenColor ?? turnOf(this.fen);
  }

  private get candidates(): readonly HouseBot[] {
    return this.bots.value?.filter(({ modes }) => modes.includes(this.mode)) ?? [];
  }

  private get bot(): HouseBot | undefined {
    return this.candidates.find(({ id }) => id === this.chosenBot) ?? this.candidates[0];
  }
}
