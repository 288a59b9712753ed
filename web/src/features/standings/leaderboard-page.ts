import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatNumber } from '../../core/language/format';
import type { Mode } from '../../core/protocol/frames';
import type { Leader } from '../../core/protocol/standings';
import { MODE_NAMES, MODES } from '../../domain/game/modes';
import { AsyncResource } from '../../platform/net/async-resource';
import { identity } from '../../platform/net/identity';
import { readLeaderboard } from '../../platform/net/standings';
import { ListPlace } from '../../platform/router/list-place';
import { router } from '../../platform/router/router';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { segments } from '../../platform/ui/segments';
import { setTitle } from '../../platform/ui/title';
import './standings.css';

/** With a deviation above this, a rating still says little. */
const SETTLED_DEVIATION = 110;

@customElement('hb-leaderboard-page')
export class LeaderboardPage extends LightElement {
  @state() private mode = modeInAddress();
  private leaders = new AsyncResource(() => readLeaderboard(this.mode));

  constructor() {
    super();
    watch(this, () => this.leaders);
    new ListPlace(this, () => this.leaders.value !== undefined);
    setTitle(msg('Leaderboard'));
  }

  protected override render(): TemplateResult {
    return html`
      <h1>${msg('Leaderboard')}</h1>
      ${segments({
        legend: msg('Game'),
        options: MODE_NAMES.map((mode) => [mode, MODES[mode].name]),
        chosen: this.mode,
        choose: (mode) => this.choose(mode),
      })}
      ${this.content()}
    `;
  }

  private choose(mode: Mode): void {
    this.mode = mode;
    this.leaders = new AsyncResource(() => readLeaderboard(mode));
    router.entry.rewrite({ address: `${router.path}?mode=${mode}`, state: null });
  }

  private content(): TemplateResult {
    const { value, problem, load } = this.leaders;
    if (problem) {
      const retry = retryButton(() => void load());
      return message(msg('The leaderboard did not load'), problem, retry);
    }
    if (!value) return html`<p class="muted">${msg('Looking…')}</p>`;
    if (value.length > 0) return table(value);
    const lobby = html`<a class="button primary" href="/lobby">${msg('Find an opponent')}</a>`;
    return message(msg('Nobody is rated yet'), msg('Play a rated game, and be the first.'), lobby);
  }
}

function modeInAddress(): Mode {
  const asked = new URLSearchParams(location.search).get('mode');
  return MODE_NAMES.find((mode) => mode === asked) ?? 'blind';
}

function table(leaders: readonly Leader[]): TemplateResult {
  return html`
    <div class="card leaders">
      <table aria-label=${msg('Leaderboard')}>
        <tr class="small-heading">
          <th scope="col">#</th>
          <th scope="col">${msg('Player')}</th>
          <th scope="col">${msg('Games')}</th>
          <th scope="col">${msg('Rating')}</th>
        </tr>
        ${leaders.map(row)}
      </table>
    </div>
    <p class="muted">${msg('A ? marks a rating that rests on few recent games.')}</p>
  `;
}

function row({ username, rating, deviation, games }: Leader, index: number): TemplateResult {
  return html`
    <tr ?data-own=${username === identity.username}>
      <td class="muted">${index + 1}</td>
      <th scope="row"><a href="/players/${username}">${username}</a></th>
      <td class="muted">${formatNumber(games)}</td>
      <td>
        <b>${rating}</b><span class="muted">${deviation > SETTLED_DEVIATION ? '?' : ''}</span>
      </td>
    </tr>
  `;
}
