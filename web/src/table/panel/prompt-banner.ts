import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { LiveGame } from '../../game/live-game';
import { promptFor } from '../../game/prompt';
import type { Frame } from '../../protocol/frames';
import './prompt-banner.css';

export function promptBanner({ link, notice, transcript }: LiveGame, frame: Frame): TemplateResult {
  const { tone, headline, detail } = promptFor(frame, link, transcript.latest);
  // Drawn afresh for each call, so that the same words said twice are seen to be new.
  const said = keyed(transcript.calls.length, html`<p>${detail}</p>`);
  return html`
    <section class="prompt" data-tone=${tone}>
      <h2 class="one-line" aria-live="polite">${headline}</h2>
      ${notice ? html`<p class="problem" role="alert">${notice}</p>` : said}
    </section>
  `;
}
