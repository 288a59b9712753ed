import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { push, type PushStatus } from '../../domain/inbox/push';

const WHAT_IT_TELLS = msg('For a challenge, a game that begins, and your move in a game of days.');

const NOTES: Readonly<Record<PushStatus, string>> = {
  on: WHAT_IT_TELLS,
  off: WHAT_IT_TELLS,
  denied: msg("Notifications are blocked for this site. Allow them in the browser's settings."),
  unsupported: msg(
    'Notifications need https. On an iPhone, first add the site to the home screen.',
  ),
};

export function pushSwitch(): TemplateResult {
  const { status, busy, problem } = push;
  const isOn = status === 'on';
  return html`<div class="push-switch">
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        aria-describedby="push-note"
        .checked=${live(busy ? !isOn : isOn)}
        ?disabled=${status === 'unsupported'}
        @change=${() => void push.turn(!isOn)}
      />${msg('Notify me on this device')}
    </label>
    <p class="muted" id="push-note">${NOTES[status]}</p>
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
  </div>`;
}
