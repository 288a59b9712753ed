import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { identity } from '../net/identity';

const MAX_NAME_LENGTH = 40;

/** A guest's optional name, submitted as `name`. */
export function nameField(current: string): unknown {
  if (identity.username) return nothing;
  return html`
    <label class="field">
      <span class="small-heading">${msg('Your name')}</span>
      <input
        class="input"
        name="name"
        maxlength=${MAX_NAME_LENGTH}
        autocomplete="nickname"
        placeholder=${msg('Guest')}
        value=${current}
      />
    </label>
  `;
}
