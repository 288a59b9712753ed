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
  document.addEventListener('keydown', keepFromThePage);
}

/**
 * Pages have their shortcuts on the window, where they would act behind the dialog and swallow
 * Escape. A key need not come from within it, since a button that is disabled loses the focus.
 */
function keepFromThePage(key: KeyboardEvent): void {
  if (document.querySelector('.modal-dialog[open]')) key.stopPropagation();
}
