import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { createAccount, signIn } from '../../platform/net/players';
import { LightElement } from '../../platform/ui/element';
import { segments } from '../../platform/ui/segments';
import { Submission } from '../../platform/ui/form-submission';
import { passwordField, submitter, usernameField } from './fields';

const WAYS = {
  join: {
    label: 'Create account',
    note: 'Keep the games that you have played here, play rated, and sign in on any device. We ask for no email, so a forgotten password cannot be reset.',
    send: createAccount,
  },
  return: {
    label: 'Sign in',
    note: 'Games that you played here as a guest come back when you sign out.',
    send: signIn,
  },
};

@customElement('hb-entrance')
export class Entrance extends LightElement {
  @state() private way: keyof typeof WAYS = 'return';
  private readonly entering = new Submission(this, (field) =>
    WAYS[this.way].send(field('username'), field('password', 'as typed')),
  );

  protected override render(): TemplateResult {
    const { label, note } = WAYS[this.way];
    return html`
      <form class="card account-card" @submit=${this.entering.submit}>
        ${segments<keyof typeof WAYS>({
          legend: 'Account',
          options: [
            ['return', 'I have one'],
            ['join', 'I am new'],
          ],
          chosen: this.way,
          choose: (way) => (this.way = way),
          note,
        })}
        ${usernameField()}
        ${passwordField('Password', 'password', this.way === 'join' ? 'new' : 'current')}
        ${submitter(this.entering, label, 'primary')}
      </form>
    `;
  }
}
