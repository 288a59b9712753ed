import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import './message.css';

/** A placeholder for content that is missing, loading or broken, which says what to do next. */
export function message(title: string, advice: string, action?: TemplateResult): TemplateResult {
  return html`
    <section class="message">
      <h2>${title}</h2>
      <p>${advice}</p>
      ${action ?? nothing}
    </section>
  `;
}

export const NEW_GAME_LINK = html`<a class="button primary" href="/">${msg('Start a game')}</a>`;

export function retryButton(retry: () => void): TemplateResult {
  return html`<button class="button primary" @click=${retry}>${msg('Try again')}</button>`;
}
