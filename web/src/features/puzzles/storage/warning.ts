import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import type { StoredList } from '../../../platform/storage/stored-list';
import './warning.css';

const PROBLEMS = {
  loaded: {
    unsaved: msg(
      'This browser’s storage is full or blocked, so the loaded puzzles could not be saved.',
    ),
    damaged: msg(
      'What this browser kept of the loaded puzzles is damaged, or from another version.',
    ),
  },
  history: {
    unsaved: msg(
      'This browser’s storage is full or blocked, so your puzzle history could not be saved.',
    ),
    damaged: msg(
      'What this browser kept of your puzzle history is damaged, or from another version.',
    ),
  },
};

/**
 * Shows a stored list's problem, if it has one. `what` is a phrase such as "your puzzle history".
 */
export function storageWarning<T>(list: StoredList<T>, what: keyof typeof PROBLEMS): unknown {
  const { problem } = list;
  if (!problem) return nothing;
  const text = PROBLEMS[what][problem === 'unsaved' ? 'unsaved' : 'damaged'];
  const remedy = problem === 'unsaved' ? msg('Try again') : msg('Start afresh');
  return html`
    <p class="storage-warning" role="alert">
      ${text}
      ${msg('You can go on solving, but what is new lasts only until you close or reload this page.')}
      <button class="link-button" @click=${() => list.repair()}>${remedy}</button>
    </p>
  `;
}
