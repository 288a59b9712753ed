import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { iconButton } from './icons';
import './dialog.css';

/** A modal dialog that stays open while it is rendered. `dismiss` should stop rendering it. */
export function modalDialog(title: string, content: unknown, dismiss: () => void): TemplateResult {
  return html`
    <dialog class="modal-dialog card" aria-label=${title} ${ref(show)} @close=${dismiss}>
      <header>
        <h2>${title}</h2>
        ${iconButton('close', msg('Close'), dismiss)}
      </header>
      ${content}
    </dialog>
  `;
}

/** Waits a microtask, because Lit calls `ref` before the element is on the page. */
function show(dialog?: Element): void {
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected) dialog.showModal();
  });
}
