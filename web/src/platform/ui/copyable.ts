import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { copyField } from './clipboard';
import { LightElement } from './element';
import './copyable.css';

/** A text to be passed on or kept, with a button that copies it. */
@customElement('hb-copyable')
export class Copyable extends LightElement {
  @property() label = '';
  @property() text = '';
  @state() private copied?: string;
  @query('input') private field!: HTMLInputElement;

  protected override render(): TemplateResult {
    return html`
      <label class="field">
        <span class="small-heading">${this.label}</span>
        <input class="input" readonly .value=${this.text} @focus=${() => this.field.select()} />
      </label>
      <button class="button" type="button" aria-live="polite" @click=${() => this.copy()}>
        ${this.copied === this.text ? msg('Copied') : msg('Copy')}
      </button>
    `;
  }

  private async copy(): Promise<void> {
    if (await copyField(this.field)) this.copied = this.text;
  }
}
