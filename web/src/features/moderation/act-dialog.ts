import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { MAX_REMARK_LENGTH, type ActOutcome } from '../../core/protocol/moderation';
import { moderate } from '../../platform/net/moderation';
import { modalDialog } from '../../platform/ui/dialog';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import type { Proposal } from './proposals';
import { ACTIONS } from './wording';
import '../../platform/ui/copyable';

/** Confirms an act and carries it out. It is open while rendered, and emits `acted` and `dismiss`. */
@customElement('hb-act-dialog')
export class ActDialog extends LightElement {
  @property({ attribute: false }) proposal!: Proposal;
  @state() private outcome?: ActOutcome;
  private readonly dismiss = () => this.emit('dismiss');

  private readonly acting = new FormSubmission(this, async (field) => {
    const { action, target, report } = this.proposal;
    const typed = { name: field('name') || null, note: field('note') };
    const outcome = await moderate({ action, target, report, ...typed });
    this.emit('acted', outcome);
    if (outcome.changed && !outcome.resetPath) this.dismiss();
    else this.outcome = outcome;
  });

  protected override render(): TemplateResult {
    const { action, person } = this.proposal;
    const title = [ACTIONS[action].label, person?.name].filter(Boolean).join(': ');
    return modalDialog(title, this.outcome ? this.result(this.outcome) : this.form(), this.dismiss);
  }

  private form(): TemplateResult {
    const { action } = this.proposal;
    const { busy, problem, submit } = this.acting;
    const look = ['ban', 'annul', 'delete_study'].includes(action) ? 'danger' : 'primary';
    return html`
      <form @submit=${submit}>
        <p>${ACTIONS[action].effect}</p>
        ${action === 'rename' ? textField(msg('New name'), 'name', 20) : nothing}
        ${textField(msg('Reason, for the record'), 'note', MAX_REMARK_LENGTH)}
        <button class="button ${look}" aria-disabled=${busy}>${msg('Confirm')}</button>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      </form>
    `;
  }

  private result({ resetPath }: ActOutcome): TemplateResult {
    const link = html`<hb-copyable
      .label=${msg('Send them this link')}
      .text=${location.origin + (resetPath ?? '')}
    ></hb-copyable>`;
    return html`
      ${resetPath ? link : html`<p role="status">${msg('That had been done already.')}</p>`}
      <button class="button primary" @click=${this.dismiss}>${msg('Done')}</button>
    `;
  }
}

function textField(label: string, name: string, maxLength: number): TemplateResult {
  return html`
    <label class="field">
      <span class="small-heading">${label}</span>
      <input class="input" name=${name} maxlength=${maxLength} autocomplete="off" />
    </label>
  `;
}
