import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { PROMOTIONS, TYPE_NAMES, type Color } from '../../core/chess/piece';
import { LightElement } from '../../platform/ui/element';
import { glyph } from './glyph';
import './promotion.css';

/**
 * Asks what a pawn becomes. It covers the nearest positioned ancestor.
 *
 * @fires promotion-pick - With the piece type.
 * @fires promotion-cancel - On Escape, or a click beside the pieces.
 */
@customElement('hb-promotion')
export class PromotionChoice extends LightElement {
  @property() color: Color = 'w';
  @property({ type: Boolean }) open = false;
  @query('dialog') private dialog!: HTMLDialogElement;

  protected override render(): TemplateResult {
    const choices = PROMOTIONS.map(
      (type) => html`
        <button aria-label=${TYPE_NAMES[type]} @click=${() => this.emit('promotion-pick', type)}>
          ${glyph({ color: this.color, type })}
        </button>
      `,
    );
    return html`
      <dialog
        class="promotion"
        aria-label=${msg('Promote to')}
        @click=${({ target }: Event) => this.cancelIf(target === this.dialog)}
        @keydown=${({ key }: KeyboardEvent) => this.cancelIf(key === 'Escape')}
      >
        <div class="card">
          <h2 class="small-heading">${msg('Promote to')}</h2>
          ${choices}
        </div>
      </dialog>
    `;
  }

  // Use show() and close(), which move and restore focus. The `open` attribute does not.
  protected override updated(): void {
    if (this.open) this.dialog.show();
    else this.dialog.close();
  }

  private cancelIf(dismissed: boolean): void {
    if (dismissed) this.emit('promotion-cancel');
  }
}
