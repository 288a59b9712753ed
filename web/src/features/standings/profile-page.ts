import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import type { Mode } from '../../core/protocol/frames';
import type { Profile, RatingSummary, Score } from '../../core/protocol/standings';
import { MODE_NAMES, MODES } from '../../domain/game/modes';
import { AsyncResource } from '../../platform/net/async-resource';
import { identity } from '../../platform/net/identity';
import { readAccountStatus } from '../../platform/net/players';
import { readProfile, readScore } from '../../platform/net/standings';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { ratingGraph } from './rating-graph';
import '../../widgets/blocking/player-actions';
import '../../widgets/report/report-button';
import './public-games';
import './standings.css';

/** A profile, and how it concerns a viewer who has another account. */
interface Viewed {
  readonly profile: Profile;
  readonly score?: Score;
  readonly canModerate?: boolean;
}

@customElement('hb-profile-page')
export class ProfilePage extends LightElement {
  @property() username = '';
  private viewed!: AsyncResource<Viewed>;

  override connectedCallback(): void {
    this.viewed = new AsyncResource(() => view(this.username));
    watch(this, () => this.viewed);
    setTitle(this.username);
    super.connectedCallback();
  }

  protected override render(): TemplateResult {
    const { value, problem, load } = this.viewed;
    if (problem) {
      const retry = retryButton(() => void load());
      return message(msg('No profile'), problem, retry);
    }
    if (!value) return html`<header><h1>${this.username}</h1></header>`;
    const { profile, score } = value;
    return html`
      ${header(value)}
      ${profile.banned ? nothing : html`<hb-player-actions .username=${profile.username}></hb-player-actions>`}
      ${score && scoreCard(score)} ${ratingCards(profile)}
      <hb-public-games .username=${profile.username}></hb-public-games>
    `;
  }
}

async function view(username: string): Promise<Viewed> {
  const [profile, own] = [await readProfile(username), identity.username];
  if (!own || own === profile.username) return { profile };
  // The profile is worth showing without these.
  const [score, status] = await Promise.all([
    readScore(own, username).catch(() => undefined),
    readAccountStatus().catch(() => undefined),
  ]);
  return { profile, score, canModerate: status?.moderator };
}

function header({ profile, canModerate }: Viewed): TemplateResult {
  const { username, banned, moderator } = profile;
  const standing = banned ? msg('Banned') : moderator && msg('Site moderator');
  const report = html`<hb-report-button
    .name=${username}
    .about=${{ username }}
  ></hb-report-button>`;
  return html`
    <header>
      <div>
        <h1>${username}</h1>
        ${standing ? html`<span class="badge">${standing}</span>` : nothing}
      </div>
      ${canModerate ? html`<a class="button" href="/moderation?player=${username}">${msg('Moderate')}</a>` : nothing}
      ${banned || username === identity.username ? nothing : report}
    </header>
  `;
}

function scoreCard({ wins, draws, losses }: Score): unknown {
  if (wins + draws + losses === 0) return nothing;
  const figures = [
    [msg('You won'), wins],
    [msg('Drawn'), draws],
    [msg('You lost'), losses],
  ] as const;
  return html`
    <section class="card profile-card" aria-label=${msg('Between you')}>
      <h2>${msg('Between you')}</h2>
      <dl class="score">
        ${figures.map(
          ([label, count]) =>
            html`<div>
              <dt class="muted">${label}</dt>
              <dd class="figure">${formatNumber(count)}</dd>
            </div>`,
        )}
      </dl>
    </section>
  `;
}

function ratingCards({ ratings }: Profile): unknown {
  const rated = MODE_NAMES.filter((mode) => ratings[mode].games > 0);
  if (rated.length > 0) return rated.map((mode) => ratingCard(mode, ratings[mode]));
  return html`<p class="card muted profile-card">
    <span>${msg(html`No rated games yet. Find one in <a href="/lobby">the lobby</a>.`)}</span>
  </p>`;
}

function ratingCard(mode: Mode, summary: RatingSummary): TemplateResult {
  const { rating, deviation, games, history } = summary;
  const played = plural(games, {
    one: msg(str`${formatNumber(games)} game`),
    other: msg(str`${formatNumber(games)} games`),
  });
  return html`
    <section class="card profile-card" aria-label=${MODES[mode].name}>
      <header>
        <h2><a href="/leaderboard?mode=${mode}">${MODES[mode].name}</a></h2>
        <span class="muted">${played} · ±${deviation}</span>
        <span class="figure">${rating}</span>
      </header>
      ${ratingGraph(history, games)}
    </section>
  `;
}
