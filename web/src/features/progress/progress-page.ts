import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import type { JudgedGame, Ladder } from '../../core/protocol/coach';
import { MODES } from '../../domain/game/modes';
import { AsyncResource } from '../../platform/net/async-resource';
import { fetchProgress } from '../../platform/net/coach';
import { createServerGame } from '../../platform/net/games';
import { router } from '../../platform/router/router';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { message, retryButton } from '../../platform/ui/message';
import { segments } from '../../platform/ui/segments';
import { setTitle } from '../../platform/ui/title';
import { HABITS, trendOf, type Habit } from './trend';
import '../../widgets/game-list/list-page.css';
import './progress-page.css';

type Mode = JudgedGame['mode'];

const MODE_OPTIONS = (['blind', 'fog'] as const).map((mode) => [mode, MODES[mode].name] as const);
/** The coach may still be judging the game that has just ended. */
const REFRESH_MS = 10_000;

@customElement('hb-progress-page')
export class ProgressPage extends LightElement {
  @state() private mode: Mode = 'blind';
  private readonly progress = new AsyncResource(fetchProgress);
  private readonly starting = new FormSubmission(this, async (field) => {
    const { id } = await createServerGame({ mode: this.mode, opponent: field('bot') });
    router.go(`/g/${id}`);
  });

  constructor() {
    super();
    watch(this, () => this.progress);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Your progress'));
    this.progress.refreshEvery(REFRESH_MS, this.whileConnected);
  }

  protected override render(): TemplateResult {
    const { mode } = this;
    const { value, problem, load } = this.progress;
    const ladder = value?.ladders[mode];
    if (!value || !ladder) {
      return problem
        ? message(
            msg('Your progress did not load'),
            problem,
            retryButton(() => void load()),
          )
        : message(msg('Looking through your games…'), msg('It appears in a moment.'));
    }
    const choose = (chosen: Mode) => (this.mode = chosen);
    return html`<div class="list-page progress">
      <header>
        <h1>${msg('Your progress')}</h1>
        ${segments({ legend: msg('Game'), options: MODE_OPTIONS, chosen: mode, choose })}
      </header>
      ${this.ladder(ladder)} ${habits(value.games.filter((game) => game.mode === mode))}
    </div>`;
  }

  private ladder({ rating, deviation, games, rungs }: Ladder): TemplateResult {
    const next = rungs.find(({ won }) => won === 0) ?? rungs.at(-1);
    const basis = plural(games, {
      one: msg(str`± ${2 * deviation}, from ${games} game against a bot.`),
      other: msg(str`± ${2 * deviation}, from ${games} games against bots.`),
    });
    const rows = rungs.map(
      (rung) =>
        html`<li ?data-beaten=${rung.won > 0}>
          <div>
            <b>${rung.name}</b> <span class="muted">${rung.rating}</span>
            <p class="muted">${recordOf(rung)}</p>
          </div>
          <form @submit=${this.starting.submit}>
            <input type="hidden" name="bot" value=${rung.bot} />
            <button
              class="button ${rung === next ? 'primary' : ''}"
              aria-label=${msg(str`Play ${rung.name}`)}
              aria-disabled=${this.starting.busy}
            >
              ${msg('Play')}
            </button>
          </form>
        </li>`,
    );
    return html`<section aria-label=${msg('Bot ladder')}>
      <h2 class="small-heading">${msg('Bot ladder')}</h2>
      <p class="ladder-rating">
        ${rating === null ? msg('Finish a game against a bot, and you have a rating.') : html`<b>${rating}</b> ${basis} ${msg('It is apart from ratings between people.')}`}
      </p>
      ${this.starting.problem && html`<p class="problem" role="alert">${this.starting.problem}</p>`}
      <ol class="card">
        ${rows}
      </ol>
    </section>`;
  }
}

function recordOf({ won, drawn, lost }: Ladder['rungs'][number]): string {
  return won + drawn + lost > 0
    ? msg(str`Won ${won}, drawn ${drawn}, lost ${lost}`)
    : msg('Not played yet');
}

function habits(games: readonly JudgedGame[]): TemplateResult {
  const { length } = games;
  const basis = plural(length, {
    one: msg(str`For every 100 of your moves, in the ${length} game that the coach has judged.`),
    other: msg(
      str`For every 100 of your moves, in the last ${length} games that the coach has judged.`,
    ),
  });
  const list = html`<ol class="card">
    ${HABITS.map((habit) => (length > 0 ? habitRow(habit, games) : nothing))}
  </ol>`;
  return html`<section aria-label=${msg('Your bad moves')}>
    <h2 class="small-heading">${msg('Your bad moves')}</h2>
    <p>
      ${length > 0 ? basis : msg('They are counted here once the coach has judged a game of yours.')}
    </p>
    ${length > 0 ? list : nothing}
  </section>`;
}

function habitRow(habit: Habit, games: readonly JudgedGame[]): TemplateResult {
  const { byGame, before, lately } = trendOf(habit, games);
  const figure = (rate: number) => formatNumber(rate, { maximumFractionDigits: 1 });
  const highest = Math.max(10, ...byGame);
  const bars = byGame.map(
    (rate, index) => `M${index + 0.1} 1h0.8v${-Math.max(0.03, rate / highest)}h-0.8z`,
  );
  const words =
    before === undefined
      ? figure(lately)
      : msg(str`${figure(lately)} lately, ${figure(before)} before`);
  return html`<li>
    <div>
      <a href=${habit.remedy}>${habit.name}</a>
      <p class="muted">${words}</p>
    </div>
    <svg
      viewBox="0 0 ${Math.max(10, byGame.length)} 1"
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d=${bars.join('')} />
    </svg>
  </li>`;
}
