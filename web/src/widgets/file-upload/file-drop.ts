import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { LightElement } from '../../platform/ui/element';
import { icon } from '../../platform/ui/icons';
import './file-drop.css';

/**
 * Takes files from the picker, or dropped anywhere in the window.
 *
 * @fires files-chosen - With the files.
 */
@customElement('hb-file-drop')
export class FileDrop extends LightElement {
  @property() heading = '';
  @property() note = '';

  @state() private hovering = false;
  @query('input') private picker!: HTMLInputElement;

  override connectedCallback(): void {
    super.connectedCallback();
    const options = { signal: this.whileConnected };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, (drag) => this.follow(drag), options);
    }
  }

  choose(): void {
    this.picker.click();
  }

  // The input has no `accept`, because iOS would grey out file types that it does not know.
  protected override render(): TemplateResult {
    return html`
      <div class="file-drop" ?data-hovering=${this.hovering}>
        <div>
          <b>${this.heading}</b>
          <p class="muted">${this.note}</p>
        </div>
        <button class="button" type="button" @click=${() => this.choose()}>
          ${icon('upload')}${msg('Choose files')}
        </button>
        <input type="file" multiple hidden @change=${() => this.takePicked()} />
      </div>
    `;
  }

  private follow(drag: DragEvent): void {
    if (!drag.dataTransfer?.types.includes('Files')) return;
    drag.preventDefault();
    this.hovering = drag.type === 'dragover';
    if (drag.type === 'drop') this.take(drag.dataTransfer.files);
  }

  private takePicked(): void {
    this.take(this.picker.files);
    // Reset the input, so that choosing the same file again still fires `change`.
    this.picker.value = '';
  }

  private take(files: FileList | null): void {
    if (files?.length) this.emit('files-chosen', [...files]);
  }
}
