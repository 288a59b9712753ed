import { html, nothing } from 'lit';
import type { StoredList } from '../../../platform/storage/stored-list';
import './warning.css';

/**
 * Shows a stored list's problem, if it has one. `what` is a phrase such as "your puzzle history".
 */
export function storageWarning<T>(list: StoredList<T>, what: string): unknown {
  const { problem } = list;
  if (!problem) return nothing;
  const [text, remedy] =
    problem === 'unsaved'
      ? [`This browser’s storage is full or blocked, so ${what} could not be saved.`, 'Try again']
      : [`What this browser kept of ${what} is damaged, or from another version.`, 'Start afresh'];
  return html`
    <p class="storage-warning" role="alert">
      ${text} You can go on solving, but what is new lasts only until you close or reload this page.
      <button class="link-button" @click=${() => list.repair()}>${remedy}</button>
    </p>
  `;
}
