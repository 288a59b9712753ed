import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { resetPassword } from '../../platform/net/sessions';
import { router } from '../../platform/router/router';
import { signInAddress } from '../../platform/router/way-back';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { setTitle } from '../../platform/ui/title';
import { passwordField, submitButton, usernameField } from './fields';
import './account.css';

/** Sets a new password, with the secret of a site moderator's link or else with a recovery code. */
@customElement('hb-reset-page')
export class ResetPage extends LightElement {
  private readonly resetting = new FormSubmission(this, async (field) => {
    const [secret, password] = [location.hash.slice(1), field('password', 'as typed')];
    await resetPassword(
      secret
        ? { secret, password }
        : { username: field('username'), code: field('code'), password },
    );
    router.go(signInAddress());
  });

  constructor() {
    super();
    watch(this, () => router);
    setTitle(msg('A new password'));
  }

  protected override render(): TemplateResult {
    return html`
      <h1>${msg('A new password')}</h1>
      <form class="card account-card" @submit=${this.resetting.submit}>
        ${location.hash ? html`<p class="muted">${msg('This link works once. Your other devices will be signed out.')}</p>` : codeFields()}
        ${passwordField(msg('New password'), 'password', 'new')}
        ${submitButton(this.resetting, msg('Set password and sign in'), 'primary stays-in-view')}
      </form>
    `;
  }
}

function codeFields(): TemplateResult {
  return html`
    <p class="muted">
      ${msg('Enter the recovery code that came with your account. If you have lost it, ask whoever runs this site for a link.')}
    </p>
    ${usernameField()}
    <label class="field">
      <span class="small-heading">${msg('Recovery code')}</span>
      <input
        class="input"
        name="code"
        required
        maxlength="60"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck="false"
      />
    </label>
  `;
}
