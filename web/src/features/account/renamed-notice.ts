import { msg } from '@lit/localize';
import { html, render } from 'lit';
import { modalDialog } from '../../platform/ui/dialog';

/** Tells the player of their new username, without which they could not sign in again. */
export function showRenamedNotice(username: string): void {
  const holder = document.body.appendChild(document.createElement('div'));
  const dismiss = () => holder.remove();
  const content = html`
    <p>
      ${msg(html`A moderator has changed your username to <b>${username}</b>. Sign in with it from now on.`)}
    </p>
    <button class="button primary" @click=${dismiss}>${msg('Done')}</button>
  `;
  render(modalDialog(msg('Your new username'), content, dismiss), holder);
}
