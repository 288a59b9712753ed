import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { identity } from '../../platform/net/identity';
import { changePassword, signOut } from '../../platform/net/players';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { Submission } from '../../platform/ui/form-submission';
import { setTitle } from '../../platform/ui/title';
import './api-tokens';
import './sign-in-form';
import { passwordField, submitter } from './fields';
import './my-data';
import './account.css';

@customElement('hb-account-page')
export class AccountPage extends LightElement {
  @state() private passwordChanges = 0;
  private readonly leaving = new Submission(this, signOut);

  private readonly changing = new Submission(this, async (field) => {
    await changePassword(field('current', 'as typed'), field('new', 'as typed'));
    this.passwordChanges += 1;
  });

  constructor() {
    super();
    watch(this, () => identity);
    setTitle('Account');
  }

  protected override render(): TemplateResult {
    const { username, token } = identity;
    if (!username) {
      return html`
        <h1>Your account</h1>
        <hb-entrance></hb-entrance>
        ${token ? html`<hb-my-data></hb-my-data>` : nothing}
      `;
    }
    return html`
      <form class="account-row" @submit=${this.leaving.submit}>
        <h1 class="one-line">${username}</h1>
        <a class="button" href="/players/${username}">Ratings</a>
        ${submitter(this.leaving, 'Sign out')}
      </form>
      ${keyed(this.passwordChanges, this.passwordForm())}
      <hb-api-tokens></hb-api-tokens>
      <hb-my-data></hb-my-data>
    `;
  }

  private passwordForm(): TemplateResult {
    return html`
      <form class="card account-card" @submit=${this.changing.submit}>
        <h2>Password</h2>
        <p class="aside" role="status">
          ${this.passwordChanges ? 'Changed. Your other devices are signed out.' : 'Changing it signs your other devices out.'}
        </p>
        ${passwordField('Current password', 'current', 'current')}
        ${passwordField('New password', 'new', 'new')}
        ${submitter(this.changing, 'Change password')}
      </form>
    `;
  }
}
