import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { iconButton } from './icons';
import './dialog.css';

/** A modal dialog, open for as long as it is drawn. `dismiss` should stop drawing it. */
export function modalDialog(title: string, content: unknown, dismiss: () => void): TemplateResult {
  return html`
    <dialog class="modal-dialog card" aria-label=${title} ${ref(show)} @close=${dismiss}>
      <header>
        <h2>${title}</h2>
        ${iconButton('close', 'Close', dismiss)}
      </header>
      ${content}
    </dialog>
  `;
}

/** Lit hands an element over before it has put it on the page. */
function show(dialog?: Element): void {
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected) dialog.showModal();
  });
}
