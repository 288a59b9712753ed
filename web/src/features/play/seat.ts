import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { glyph } from '../../widgets/board/glyph';
import { COLOR_NAMES, type Color } from '../../core/chess/piece';
import { isCorrespondence, type ClockReading } from '../../domain/game/clock';
import {
  formatGain,
  type RatingChange,
  type RatingChanges,
} from '../../domain/game/rating-changes';
import { isProgram } from '../../domain/game/side';
import type { Frame, PlayerView } from '../../core/protocol/frames';
import '../../widgets/play-area/countdown';
import './seat.css';

/** When the frame arrived, and when its countdowns stopped if they have. */
export type Timing = Pick<ClockReading, 'at' | 'frozenAt'>;

/** One player's name and clock. */
export function seat(
  frame: Frame,
  timing: Timing,
  color: Color,
  side: 'near' | 'far',
  ratingChanges: RatingChanges,
  control?: unknown,
): TemplateResult {
  const { clock, seats, status, view } = frame;
  const toMove = status === 'active' && view.toMove === color;
  return html`
    <section class="seat ${side}" aria-label=${COLOR_NAMES[color]} ?data-to-move=${toMove}>
      <span class="seat-king">${glyph({ color, type: 'k' })}</span>
      <div class="seat-player">
        <p class="seat-name one-line">${nameOf(seats[color] ?? frame.invited ?? null)}</p>
        ${statusLine(frame, timing, color, ratingChanges[color])}
      </div>
      <div class="seat-end">
        ${control}${
          clock &&
          html`<hb-countdown
            class="clock"
            role="timer"
            aria-label=${msg(str`${COLOR_NAMES[color]}'s clock`)}
            .warns=${color === frame.you}
            .reading=${{ seconds: clock[color], ...timing, running: clock.running === color }}
          ></hb-countdown>`
        }
      </div>
    </section>
  `;
}

function statusLine(
  { away, clock, seats, status, you }: Frame,
  timing: Timing,
  color: Color,
  change?: RatingChange,
): TemplateResult {
  const seconds = away[color];
  if (seconds !== undefined && color !== you && status === 'active' && !isCorrespondence(clock)) {
    const reading = { seconds, ...timing, running: true };
    const time = html`<hb-countdown .reading=${reading}></hb-countdown>`;
    return html`<p class="problem one-line">${msg(html`Away, ${time} to return`)}</p>`;
  }
  const facts = [
    COLOR_NAMES[color],
    change ? `${change.rating} (${formatGain(change)})` : seats[color]?.rating,
    color === you && msg('you'),
    isProgram(seats[color]) && msg('bot'),
  ];
  return html`<p class="muted one-line">${facts.filter(Boolean).join(' · ')}</p>`;
}

function nameOf(seated: PlayerView | null): TemplateResult | string {
  if (!seated?.username) return seated?.name ?? msg('Free seat');
  return html`<a href="/players/${seated.username}">${seated.name}</a>`;
}
