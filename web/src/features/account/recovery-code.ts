import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { newRecoveryCode, replaceRecoveryCode } from '../../platform/net/recovery';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { passwordField, submitButton } from './fields';
import '../../platform/ui/copyable';

/** Shows a new recovery code, or offers to make one. Emits `replaced` once it has. */
@customElement('hb-recovery-code')
export class RecoveryCode extends LightElement {
  @property({ type: Boolean }) missing = false;

  private readonly replacing = new FormSubmission(this, async (field) => {
    await replaceRecoveryCode(field('password', 'as typed'));
    this.emit('replaced');
  });

  constructor() {
    super();
    watch(this, () => newRecoveryCode);
  }

  protected override render(): TemplateResult {
    const { code, isLost } = newRecoveryCode;
    return html`
      <section class="card account-card" ?data-urgent=${Boolean(code) || isLost}>
        <h2>${msg('Recovery code')}</h2>
        ${code ? newCode(code) : this.offer(isLost && !this.replacing.busy)}
      </section>
    `;
  }

  private offer(isLost: boolean): TemplateResult {
    const problem = isLost
      ? msg(
          'Your new code was lost on its way here, so make another. It is your way back in if you forget your password.',
        )
      : this.missing && msg('You have none. It is your way back in if you forget your password.');
    return html`
      <p class=${problem ? 'problem' : 'muted'}>
        ${problem || msg('It is your way back in if you forget your password. A new one replaces the old.')}
      </p>
      <details ?open=${isLost || this.replacing.busy || this.replacing.problem !== ''}>
        <summary>${msg('Make a new code')}</summary>
        <form @submit=${this.replacing.submit}>
          ${passwordField(msg('Password of this account'), 'password', 'current')}
          ${submitButton(this.replacing, msg('Show the code'))}
        </form>
      </details>
    `;
  }
}

function newCode(code: string): TemplateResult {
  return html`
    <p role="status">
      ${msg('Keep this somewhere safe. It is your way back in if you forget your password, and you will not see it again.')}
    </p>
    <hb-copyable .label=${msg('Your code')} .text=${code}></hb-copyable>
    <button class="button primary" @click=${() => newRecoveryCode.forget()}>
      ${msg('I have saved it')}
    </button>
  `;
}
