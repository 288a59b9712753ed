import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Complaint, NewReport } from '../../core/protocol/moderation';
import { reportPlayer } from '../../platform/net/moderation';
import { LightElement } from '../../platform/ui/element';
import { icon, iconButton } from '../../platform/ui/icons';
import './report-dialog';

/** Opens the dialog that reports a player. */
@customElement('hb-report-button')
export class ReportButton extends LightElement {
  @property() name = '';
  @property({ attribute: false }) about: Omit<NewReport, keyof Complaint> = {};
  @property({ type: Boolean }) compact = false;
  @state() private isOpen = false;

  protected override render(): TemplateResult {
    const open = () => (this.isOpen = true);
    const button = this.compact
      ? iconButton('flag', msg(str`Report ${this.name}`), open)
      : html`<button class="button" @click=${open}>${icon('flag')}${msg('Report')}</button>`;
    return html`${button}${this.isOpen ? this.dialog() : nothing}`;
  }

  private dialog(): TemplateResult {
    return html`
      <hb-report-dialog
        .name=${this.name}
        .send=${(complaint: Complaint) => reportPlayer({ ...this.about, ...complaint })}
        @dismiss=${() => this.close()}
      ></hb-report-dialog>
    `;
  }

  private async close(): Promise<void> {
    this.isOpen = false;
    await this.updateComplete;
    this.querySelector('button')?.focus();
  }
}
