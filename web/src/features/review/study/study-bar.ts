import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { formatList } from '../../../core/language/format';
import type { Study } from '../../../domain/study/study';
import './study.css';

/** Who is here, who leads, and the way to invite others. */
export function studyBar(study: Study, openPeople: () => void): TemplateResult {
  const others = study.people.filter(({ present, you }) => present && !you).map(({ name }) => name);
  const isOnline = study.status === 'online';
  const company = others.length > 0 ? msg(str`With ${formatList(others)}`) : msg('Only you so far');
  const [status, action] = isOnline ? leadership(study) : [msg('Your edits are kept.')];
  return html`
    <section class="study-bar card" aria-label=${msg('Study')} ?data-offline=${!isOnline}>
      <b class="one-line" role="status">${isOnline ? company : msg('Reconnecting…')}</b>
      <button class="button" @click=${openPeople}>
        ${others.length > 0 ? msg('People') : msg('Invite')}
      </button>
      <span class="one-line muted" role="status">${status}</span>
      ${action && html`<button class="button ${action.look}" @click=${action.press}>${action.label}</button>`}
    </section>
  `;
}

interface Action {
  readonly label: string;
  readonly look?: 'primary';
  readonly press: (click: MouseEvent) => void;
}

function leadership(study: Study): [status: string, action?: Action] {
  const leader = study.people.find(({ leader, present }) => leader && present);
  if (leader?.you) return [msg('You lead.')];
  if (leader && !study.isFollowing) {
    const follow: Action = { label: msg('Follow'), look: 'primary', press: () => study.follow() };
    return [msg(str`${leader.name} leads.`), follow];
  }
  // The second click of a double click on Follow would land on this button.
  const press = ({ detail: clicks }: MouseEvent) => clicks < 2 && study.lead();
  const status = leader ? msg(str`Following ${leader.name}.`) : msg('Nobody leads.');
  return study.mayEdit ? [status, { label: msg('Lead'), press }] : [status];
}

/** The line that says whether edits are saved. */
export function saveStatus({ status, unsaved, mayEdit, isReadOnly }: Study): unknown {
  if (status !== 'online') return unsaved > 0 ? msg('Kept in this browser only.') : nothing;
  if (unsaved > 0) return msg('Saving…');
  if (mayEdit) return msg('Saved for everyone with the link.');
  return isReadOnly ? msg('This study is read-only.') : msg('You cannot edit this study.');
}
