import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { MODES } from '../../domain/game/modes';
import { rulesFor } from '../../domain/game/rulesets';
import { createServerGame, listBots } from '../../platform/net/games';
import { identity } from '../../platform/net/identity';
import { AsyncResource } from '../../platform/net/async-resource';
import type { HouseBot } from '../../core/protocol/resources';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { nameField } from '../../platform/ui/name-field';
import { segments } from '../../platform/ui/segments';
import { FormSubmission, type FieldReader } from '../../platform/ui/form-submission';
import { rulesChoice } from '../../widgets/game-options/rules-choice';
import {
  CLOCK_NAMES,
  CLOCKS,
  DEFAULT_SETUP,
  FRIEND,
  lastSetup,
  type Setup,
} from '../../widgets/game-options/setup';
import '../../widgets/game-options/absence-rule';
import './new-game-form.css';

const FRIEND_NOTE = 'You get a link to send them. They play in their own browser, with no account.';

@customElement('hb-new-game-form')
export class NewGameForm extends LightElement {
  /** Offers bots only. Set on a self-moving board that is not connected to a site. */
  @property({ type: Boolean }) botsOnly = false;
  @state() private setup = lastSetup.read() ?? DEFAULT_SETUP;
  private readonly bots = new AsyncResource(listBots);
  private readonly starting = new FormSubmission(this, (field) => this.start(field));

  constructor() {
    super();
    watch(this, () => this.bots);
  }

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.starting;
    const { mode, rules } = this.setup;
    return html`
      <form class="new-game card" aria-label="New game" @submit=${submit}>
        ${this.modeChoice()} ${rulesChoice(mode, rules, (rules) => this.change({ rules }))}
        ${this.opponentChoice()} ${this.colorChoice()} ${this.clockChoice()}
        ${this.bot ? nothing : this.invitationChoices()}
        <details>
          <summary>Name and starting position</summary>
          ${nameField(identity.name)}
          <label class="field">
            <span class="small-heading">Starting position (FEN)</span>
            <input
              class="input"
              name="fen"
              placeholder="The usual one"
              autocomplete="off"
              autocapitalize="off"
              spellcheck="false"
            />
          </label>
        </details>
        <button class="button primary" aria-disabled=${busy}>
          ${this.bot ? `Play ${this.bot.name}` : 'Create an invitation'}
        </button>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      </form>
    `;
  }

  private get botsForMode(): readonly HouseBot[] {
    return this.bots.value?.filter(({ modes }) => modes.includes(this.setup.mode)) ?? [];
  }

  /** The chosen bot. Undefined means a friend, which is also the fallback if it lacks this mode. */
  private get bot(): HouseBot | undefined {
    const chosen = this.botsForMode.find(({ id }) => id === this.setup.opponent);
    return chosen ?? (this.botsOnly ? this.botsForMode[0] : undefined);
  }

  private modeChoice(): TemplateResult {
    return segments({
      legend: 'Game',
      options: (['blind', 'vanilla'] as const).map((mode) => [mode, MODES[mode].name]),
      chosen: this.setup.mode,
      choose: (mode) => this.change({ mode }),
      note: MODES[this.setup.mode].summary,
    });
  }

  private opponentChoice(): TemplateResult {
    const bots = this.botsForMode.map(({ id, name }) => [id, `${name} bot`] as const);
    const noBots = html`The bots did not answer.
      <button class="link-button" type="button" @click=${this.bots.load}>Try again</button>`;
    return segments({
      legend: 'Opponent',
      options: this.botsOnly ? bots : [[FRIEND, 'A friend'], ...bots],
      chosen: this.bot?.id ?? FRIEND,
      choose: (opponent) => this.change({ opponent }),
      note: this.bots.problem ? noBots : (this.bot?.description ?? FRIEND_NOTE),
    });
  }

  private colorChoice(): TemplateResult {
    return segments<Setup['color']>({
      legend: 'Your side',
      options: [
        ['w', 'White'],
        ['random', 'Random'],
        ['b', 'Black'],
      ],
      chosen: this.setup.color,
      choose: (color) => this.change({ color }),
    });
  }

  private clockChoice(): TemplateResult {
    const control = CLOCKS[this.setup.clock];
    return segments({
      legend: 'Clock',
      options: CLOCK_NAMES.map((name) => [name, name]),
      chosen: this.setup.clock,
      choose: (clock) => this.change({ clock }),
      note: control
        ? `${control.initial / 60} minutes each, and ${control.increment} seconds a move.`
        : this.untimedNote(),
    });
  }

  private untimedNote(): TemplateResult | string {
    if (!this.bot && !this.botsOnly) return html`No clock. <hb-absence-rule></hb-absence-rule>`;
    return `Take your time.${this.botsOnly ? '' : ' The bot waits 14 days for you.'}`;
  }

  private invitationChoices(): TemplateResult {
    const choice = (name: string, label: string) =>
      html`<label class="switch"
        ><input type="checkbox" role="switch" name=${name} />${label}</label
      >`;
    return html`<div class="invitation-choices">
      ${choice('public', 'List in the lobby')} ${identity.username && choice('rated', 'Rated')}
    </div>`;
  }

  private change(changes: Partial<Setup>): void {
    this.setup = { ...this.setup, ...changes };
    lastSetup.write(this.setup);
  }

  private async start(field: FieldReader): Promise<void> {
    const { mode, rules, color, clock } = this.setup;
    const opponent = this.bot?.id ?? FRIEND;
    const startFen = field('fen') || undefined;
    await identity.ensurePlayer(field('name'));
    const { id } = await createServerGame({
      mode,
      rules: rulesFor(mode, rules),
      color,
      opponent,
      clock: CLOCKS[clock],
      startFen,
      public: field('public') !== '',
      rated: field('rated') !== '',
    });
    router.go(`/g/${id}`);
  }
}
