import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../../features/linked-boards/boards.css';
import { sendPassword } from '../../platform/net/machine';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { setTitle } from '../../platform/ui/title';
import { applyTheme } from '../shell/theme';

/** Stands in for the whole screen until this browser has given the board's password. */
@customElement('hb-password-page')
export class PasswordPage extends LightElement {
  private readonly opening = new FormSubmission(this, async (field) => {
    await sendPassword(field('password', 'as typed'));
    location.reload();
  });

  override connectedCallback(): void {
    super.connectedCallback();
    applyTheme();
    setTitle(msg('Password'));
  }

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.opening;
    return html`
      <main class="link-page">
        <header>
          <h1>${msg('This board has a password')}</h1>
          <p>
            ${msg('Unless its owner chose one, the board’s computer prints it on starting, under the screen’s address. This browser will remember it.')}
          </p>
        </header>
        <form class="card" @submit=${submit}>
          <label class="field">
            <span class="small-heading">${msg('Password')}</span>
            <input
              class="input"
              name="password"
              type="password"
              autocomplete="current-password"
              required
              autofocus
            />
          </label>
          ${problem && html`<p class="problem" role="alert">${problem}</p>`}
          <button class="button primary" aria-disabled=${busy}>${msg('Open the board')}</button>
        </form>
      </main>
    `;
  }
}
