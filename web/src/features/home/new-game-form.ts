import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { router } from '../../platform/router/router';
import { site } from '../../platform/router/site';
import { hidesPieces } from '../../domain/game/modes';
import { createServerGame, listBots } from '../../platform/net/games';
import { identity } from '../../platform/net/identity';
import { AsyncResource } from '../../platform/net/async-resource';
import type { HouseBot, NewGame } from '../../core/protocol/resources';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { nameField } from '../../platform/ui/name-field';
import { segments } from '../../platform/ui/segments';
import { fieldsOf, FormSubmission, type FieldReader } from '../../platform/ui/form-submission';
import { botLabel, botNote } from '../../widgets/game-options/bot-note';
import { modeChoice } from '../../widgets/game-options/mode-choice';
import { rulesChoice } from '../../widgets/game-options/rules-choice';
import {
  DEFAULT_SETUP,
  FRIEND,
  lastSetup,
  newGameFrom,
  type Setup,
} from '../../widgets/game-options/setup';
import '../../widgets/game-options/absence-rule';
import '../../widgets/game-options/clock-choice';
import './new-game-form.css';

const FRIEND_NOTE = msg(
  'You get a link to send them. They play in their own browser, with no account.',
);
const MAX_USERNAME_LENGTH = 20;

/** @fires setup-change - With the choices, after each change. */
@customElement('hb-new-game-form')
export class NewGameForm extends LightElement {
  /** Offers bots only. Set on a self-moving board that is not connected to a site. */
  @property({ type: Boolean }) botsOnly = false;
  /** The username of a player to challenge. Empty makes an invitation by link. */
  @property() invite = '';
  @state() private setup = lastSetup.read() ?? DEFAULT_SETUP;
  @query('form') private form!: HTMLFormElement;
  private readonly bots = new AsyncResource(listBots);
  private readonly starting = new FormSubmission(this, (field) => this.start(field));

  constructor() {
    super();
    watch(this, () => this.bots);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.invite) this.setup = { ...this.setup, opponent: FRIEND };
  }

  /** Starts a game against this bot, with all else that has been chosen and typed. */
  startAgainst(bot: string): Promise<void> {
    return startGame(fieldsOf(this.form), newGameFrom(this.setup, bot));
  }

  protected override firstUpdated(): void {
    if (this.invite) this.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.starting;
    const { mode, rules } = this.setup;
    return html`
      <form class="new-game card" aria-label=${msg('New game')} @submit=${submit}>
        ${modeChoice(mode, (mode) => this.change({ mode }))}
        ${rulesChoice(mode, rules, (rules) => this.change({ rules }))} ${this.opponentChoice()}
        ${this.colorChoice()} ${this.clockChoice()} ${this.bot ? nothing : this.invitationChoices()}
        <details>
          <summary>${msg('Name and starting position')}</summary>
          ${nameField(identity.name)}
          <label class="field">
            <span class="small-heading">${msg('Starting position (FEN)')}</span>
            <input
              class="input"
              name="fen"
              placeholder=${msg('The usual one')}
              autocomplete="off"
              autocapitalize="off"
              spellcheck="false"
            />
          </label>
        </details>
        <button class="button primary stays-in-view" aria-disabled=${busy}>
          <span class="one-line">${this.startLabel()}</span>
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

  private startLabel(): string {
    if (this.bot) return msg(str`Play ${this.bot.name}`);
    return this.invite ? msg(str`Challenge ${this.invite}`) : msg('Create an invitation');
  }

  private opponentChoice(): TemplateResult {
    const bots = this.botsForMode.map((bot) => [bot.id, botLabel(bot, this.setup.mode)] as const);
    const noBots = html`${msg('The bots did not answer.')}
      <button class="link-button" type="button" @click=${this.bots.load}>
        ${msg('Try again')}
      </button>`;
    return segments({
      name: 'opponent',
      legend: msg('Opponent'),
      options: this.botsOnly ? bots : [[FRIEND, msg('A friend')], ...bots],
      chosen: this.bot?.id ?? FRIEND,
      choose: (opponent) => this.change({ opponent }),
      note: this.bots.problem ? noBots : this.opponentNote(),
    });
  }

  private opponentNote(): TemplateResult | string {
    if (this.bot) return botNote(this.bot, this.setup.mode);
    if (!site.hasInbox) return FRIEND_NOTE;
    return html`<input
      class="input"
      name="invite"
      aria-label=${msg('Player to challenge')}
      placeholder=${msg('Their username, or empty for a link')}
      maxlength=${MAX_USERNAME_LENGTH}
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      .value=${this.invite}
      @input=${({ target }: Event) => (this.invite = (target as HTMLInputElement).value)}
    />`;
  }

  private colorChoice(): TemplateResult {
    return segments<Setup['color']>({
      legend: msg('Your side'),
      options: [
        ['w', msg('White')],
        ['random', msg('Random')],
        ['b', msg('Black')],
      ],
      chosen: this.setup.color,
      choose: (color) => this.change({ color }),
    });
  }

  private clockChoice(): TemplateResult {
    return html`<hb-clock-choice
      .clock=${this.setup.clock}
      .untimedNote=${this.untimedNote()}
      @clock-change=${({ detail }: CustomEvent<string>) => this.change({ clock: detail })}
    ></hb-clock-choice>`;
  }

  private untimedNote(): TemplateResult | string {
    if (this.botsOnly) return msg('Take your time.');
    if (this.bot) return msg('Take your time. The bot waits 14 days for you.');
    return html`${msg('No clock')}. <hb-absence-rule></hb-absence-rule>`;
  }

  private invitationChoices(): TemplateResult {
    const choice = (name: 'listed' | 'rated' | 'watched', label: string) =>
      html`<label class="switch">
        <input
          type="checkbox"
          role="switch"
          name=${name}
          .checked=${this.setup[name]}
          @change=${() => this.change({ [name]: !this.setup[name] })}
        />${label}
      </label>`;
    const mayBeWatched = hidesPieces(this.setup) && !(identity.username && this.setup.rated);
    return html`<div class="invitation-choices">
      ${choice('listed', msg('List in the lobby'))}
      ${identity.username && choice('rated', msg('Rated'))}
      ${mayBeWatched ? choice('watched', msg('Spectators see all')) : nothing}
    </div>`;
  }

  private change(changes: Partial<Setup>): void {
    this.setup = { ...this.setup, ...changes };
    lastSetup.write(this.setup);
    this.emit('setup-change', this.setup);
  }

  private start(field: FieldReader): Promise<void> {
    return startGame(field, {
      ...newGameFrom(this.setup, this.bot?.id ?? FRIEND),
      // These are read from the form, because a switch that is not on it does not apply.
      public: field('listed') !== '',
      rated: field('rated') !== '',
      watch: field('watched') ? 'all' : undefined,
      invite: field('invite') || undefined,
    });
  }
}

async function startGame(field: FieldReader, game: NewGame): Promise<void> {
  await identity.ensurePlayer(field('name'));
  const { id } = await createServerGame({ ...game, startFen: field('fen') || undefined });
  router.go(`/g/${id}`);
}
