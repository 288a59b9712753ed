import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import {
  MAX_REMARK_LENGTH,
  type Complaint,
  type ReportReason,
} from '../../core/protocol/moderation';
import { modalDialog } from '../../platform/ui/dialog';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { REASONS } from './reasons';
import './report.css';

/** Asks why a player is being reported. It is open while rendered, and emits `dismiss`. */
@customElement('hb-report-dialog')
export class ReportDialog extends LightElement {
  @property() name = '';
  /** The message that is being reported, if it is one. */
  @property() quote = '';
  @property({ attribute: false }) send!: (complaint: Complaint) => Promise<void>;

  @state() private isSent = false;
  private readonly dismiss = () => this.emit('dismiss');

  private readonly sending = new FormSubmission(this, async (field) => {
    await this.send({ reason: field('reason') as ReportReason, comment: field('comment') });
    this.isSent = true;
    await this.updateComplete;
    this.querySelector<HTMLElement>('.primary')?.focus();
  });

  protected override render(): TemplateResult {
    const content = this.isSent ? this.thanks() : this.form();
    return modalDialog(msg(str`Report ${this.name}`), content, this.dismiss);
  }

  private form(): TemplateResult {
    const { busy, problem, submit } = this.sending;
    const reasons = Object.entries(REASONS).map(
      ([reason, label]) => html`
        <label><input type="radio" name="reason" value=${reason} required />${label}</label>
      `,
    );
    return html`
      <form @submit=${submit}>
        ${this.quote && html`<blockquote class="quotation">${this.quote}</blockquote>`}
        <fieldset class="report-reasons">
          <legend class="small-heading">${msg('What is wrong')}</legend>
          ${reasons}
        </fieldset>
        <label class="field">
          <span class="small-heading">${msg('What a moderator should know')}</span>
          <textarea class="input" name="comment" rows="3" maxlength=${MAX_REMARK_LENGTH}></textarea>
        </label>
        <button class="button primary" aria-disabled=${busy}>${msg('Send report')}</button>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      </form>
    `;
  }

  private thanks(): TemplateResult {
    return html`
      <p role="status">${msg('Thank you. A moderator will look at your report.')}</p>
      <button class="button primary" @click=${this.dismiss}>${msg('Done')}</button>
    `;
  }
}
