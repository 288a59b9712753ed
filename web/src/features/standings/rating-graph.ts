import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { formatDay } from '../../platform/ui/dates';
import type { RatingPoint } from '../../core/protocol/standings';

const INITIAL_RATING = 1500;
const ROUNDING = 50;

/** Plots the rating after each game. `games` is the total played, which may exceed the history. */
export function ratingGraph(history: readonly RatingPoint[], games: number): TemplateResult {
  const ratings = history.map(({ rating }) => rating);
  if (history.length === games) ratings.unshift(INITIAL_RATING);
  const low = Math.floor((Math.min(...ratings) - 1) / ROUNDING) * ROUNDING;
  const high = Math.ceil((Math.max(...ratings) + 1) / ROUNDING) * ROUNDING;
  const [width, height] = [ratings.length - 1, high - low];
  const line = ratings.map((rating, game) => `${game},${high - rating}`).join(' ');
  const dates = [history[0], history.at(-1)].map(
    (point) => html`<span>${point && formatDay(point.at)}</span>`,
  );
  return html`
    <figure
      class="rating-graph"
      role="img"
      aria-label=${msg(str`From ${ratings[0]} to ${ratings.at(-1)}`)}
    >
      <p class="muted ratings"><span>${high}</span><span>${low}</span></p>
      <svg viewBox="0 0 ${width} ${height}" preserveAspectRatio="none">
        <polygon points="0,${height} ${line} ${width},${height}" />
        <polyline points=${line} />
      </svg>
      <p class="muted dates">${dates}</p>
    </figure>
  `;
}
