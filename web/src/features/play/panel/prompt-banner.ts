import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { LiveGame } from '../../../domain/game/live-game';
import { promptFor } from '../../../domain/game/prompt';
import type { Frame } from '../../../core/protocol/frames';
import '../../../widgets/play-area/prompt-banner.css';

export function promptBanner(game: LiveGame, frame: Frame): TemplateResult {
  const { connectionState, notice, transcript } = game;
  const { tone, headline, detail } = promptFor(frame, connectionState, transcript.latest);
  // Recreate the element for each call, so that a repeat of the same text is visibly new.
  const said = keyed(transcript.calls.length, html`<p>${detail}</p>`);
  return html`
    <section class="prompt" data-tone=${tone}>
      <h2 class="one-line" aria-live="polite">${headline}</h2>
      ${notice ? html`<p class="problem" role="alert">${notice}</p>` : said}
      ${frame.canAskAny ? anyButton(game) : nothing}
    </section>
  `;
}

function anyButton(game: LiveGame): TemplateResult {
  return html`<button
    class="button"
    title="Ask whether a pawn of yours can capture. If so, one must."
    @click=${() => game.send({ type: 'ask_any' })}
  >
    Any?
  </button>`;
}
