import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Move } from '../../../core/chess/square';
import type { LiveGame } from '../../../domain/game/live-game';
import { promptFor } from '../../../domain/game/prompt';
import { formatGain, type RatingChange } from '../../../domain/game/rating-changes';
import type { Frame } from '../../../core/protocol/frames';
import '../../../widgets/play-area/countdown';
import '../../../widgets/play-area/prompt-banner.css';

/** What the banner adds for this player alone. None of it displaces a call. */
export interface Asides {
  readonly notice: string;
  readonly premove: Move | null;
  readonly ratingChange?: RatingChange;
}

export function promptBanner(game: LiveGame, frame: Frame, asides: Asides): TemplateResult {
  const { connectionState, transcript } = game;
  const { notice, premove, ratingChange } = asides;
  const { tone, headline, detail } = promptFor(frame, connectionState, transcript.latest);
  const rating = ratingChange && html`<b>${ratingSentence(ratingChange)}</b>`;
  // Recreate the element for each call, so that a repeat of the same text is visibly new.
  const said = keyed(transcript.calls.length, html`<p>${rating} ${detail}</p>`);
  return html`
    <section class="prompt" data-tone=${tone}>
      <h2 aria-live="polite" tabindex="-1">${headline}</h2>
      ${said} ${firstMoveNote(game, frame)}
      ${notice && html`<p class="problem" role="alert">${notice}</p>`}
      <p class="premove-note" aria-live="polite">${premove && premoveSentence(premove)}</p>
      ${frame.canAskAny ? anyButton(game) : nothing}
    </section>
  `;
}

export function ratingSentence(change: RatingChange): string {
  return msg(str`Your rating is now ${change.rating} (${formatGain(change)}).`);
}

function firstMoveNote(
  { receivedAt: at, frozenAt }: LiveGame,
  { you, view, tournament }: Frame,
): unknown {
  const seconds = tournament?.firstMoveIn;
  if (!seconds || you !== view.toMove) return nothing;
  const left = html`<hb-countdown
    .reading=${{ seconds, at, frozenAt, running: true }}
  ></hb-countdown>`;
  return html`<p><b>${msg(html`Make your first move within ${left}.`)}</b></p>`;
}

function premoveSentence({ from, to }: Move): string {
  return msg(str`Premove: ${from} to ${to}. Press any square to cancel.`);
}

function anyButton(game: LiveGame): TemplateResult {
  return html`<button
    class="button"
    title=${msg('Ask whether a pawn of yours can capture. If so, one must.')}
    @click=${() => game.send({ type: 'ask_any' })}
  >
    ${msg('Any?')}
  </button>`;
}
