import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import { MODE_NAMES, MODES } from '../../domain/game/modes';
import { readProfile } from '../../platform/net/players';
import { AsyncResource } from '../../platform/net/async-resource';
import type { Mode } from '../../core/protocol/frames';
import type { Profile, RatingSummary } from '../../core/protocol/players';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { ratingGraph } from './rating-graph';
import './account.css';

@customElement('hb-profile-page')
export class ProfilePage extends LightElement {
  @property() username = '';
  private profile!: AsyncResource<Profile>;

  override connectedCallback(): void {
    this.profile = new AsyncResource(() => readProfile(this.username));
    watch(this, () => this.profile);
    setTitle(this.username);
    super.connectedCallback();
  }

  protected override render(): TemplateResult {
    const { value, problem, load } = this.profile;
    if (problem)
      return message(
        msg('No profile'),
        problem,
        retryButton(() => void load()),
      );
    return html`
      <h1>${value?.username ?? this.username}</h1>
      ${value && MODE_NAMES.map((mode) => card(mode, value.ratings[mode]))}
    `;
  }
}

function card(mode: Mode, { rating, deviation, games, history }: RatingSummary): TemplateResult {
  const unrated = html`<p class="muted">
    ${msg(html`No rated games yet. Find one in <a href="/lobby">the lobby</a>.`)}
  </p>`;
  const played = plural(games, {
    one: msg(str`${formatNumber(games)} game`),
    other: msg(str`${formatNumber(games)} games`),
  });
  const figures = html`
    <span class="muted">${played} · ±${deviation}</span>
    <span class="rating">${rating}</span>
  `;
  return html`
    <section class="card account-card" aria-label=${MODES[mode].name}>
      <div class="account-row">
        <h2>${MODES[mode].name}</h2>
        ${games ? figures : ''}
      </div>
      ${games ? ratingGraph(history, games) : unrated}
    </section>
  `;
}
