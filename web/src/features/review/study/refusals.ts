import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import type { Study } from '../../../domain/study/study';
import { wordRefusal } from '../../../platform/net/refusals';
import { modalDialog } from '../../../platform/ui/dialog';
import './study.css';

/** Says why edits were undone, and shows the text of each comment among them for copying. */
export function refusalsDialog(study: Study): unknown {
  const { refusals } = study;
  if (refusals.length === 0) return nothing;
  const reasons = [...new Set(refusals.map(wordRefusal))].map((reason) => html`<p>${reason}</p>`);
  const needsCopy = refusals.some(({ code }) => code === 'read_only' || code === 'study_full');
  const advice = needsCopy
    ? html`<p class="muted">${msg('“Make a copy” gives you a study of your own.')}</p>`
    : nothing;
  // The field takes the focus, so that keys meant for the comment do not close the dialog.
  const texts = refusals.map(({ edit }) =>
    edit?.type === 'set_comment' && edit.text
      ? html`<label class="field">
          <span class="small-heading">${msg('What you wrote')}</span>
          <textarea
            class="input kept-text"
            rows="4"
            readonly
            autofocus
            .value=${edit.text}
          ></textarea>
        </label>`
      : nothing,
  );
  const dismiss = () => study.dismissRefusals();
  const close = html`<button class="button primary" @click=${dismiss}>${msg('Done')}</button>`;
  return modalDialog(msg('That was not saved'), [reasons, advice, texts, close], dismiss);
}
