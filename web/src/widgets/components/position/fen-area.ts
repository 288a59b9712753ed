import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Callbacks } from '../../../domain/tree/model/contract';
import { readFen } from '../../../domain/tree/model/fen';
import { UnreadableError } from '../../../domain/tree/model/unreadable';
import { copyField } from '../../../platform/ui/clipboard';
import { GameElement } from '../base/game-element';
import './fen-area.css';

/**
 * Shows the cursor's FEN, and takes a pasted FEN or line of EPD.
 *
 * @fires motif-fen-change - When what is typed is a possible position.
 * @fires motif-fen-load
 */
@customElement('hb-fen-area')
export class FenArea extends GameElement {
  @state() private text = '';
  @state() private problem = '';
  @state() private copied = false;
  @query('input') private field!: HTMLInputElement;

  /** Puts this in the field, until the cursor moves. */
  show(text: string): void {
    this.text = text;
    this.problem = '';
    this.copied = false;
  }

  protected override handlers(): Callbacks {
    return { onCursor: ({ fen }) => this.show(fen) };
  }

  protected override render(): TemplateResult {
    const copy = async () => (this.copied = await copyField(this.field));
    return html`
      <form @submit=${(submit: Event) => this.load(submit)}>
        <input
          class="input"
          aria-label="FEN"
          placeholder=${msg('Paste a FEN')}
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
          aria-invalid=${this.problem !== ''}
          .value=${live(this.text)}
          @focus=${() => this.field.select()}
          @input=${() => this.type(this.field.value)}
        />
        <button class="button" type="button" @click=${copy}>
          ${this.copied ? msg('Copied') : msg('Copy')}
        </button>
        <button class="button">${msg('Load')}</button>
      </form>
      <p class="problem" role="alert">${this.problem}</p>
    `;
  }

  private type(text: string): void {
    this.show(text);
    try {
      this.emitCancelable('motif-fen-change', { fen: readFen(text).fen });
    } catch (error) {
      // Half-typed text is no fault until it is loaded.
      if (!(error instanceof UnreadableError)) throw error;
    }
  }

  private load(submit: Event): void {
    submit.preventDefault();
    try {
      this.emitCancelable('motif-fen-load', { ...readFen(this.text), raw: this.text });
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      this.problem = error.message;
    }
  }
}
