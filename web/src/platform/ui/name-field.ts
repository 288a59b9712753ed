import { html, nothing } from 'lit';
import { identity } from '../net/identity';

const LONGEST_NAME = 40;

/** A guest's optional name, submitted as `name`. */
export function nameField(current: string): unknown {
  if (identity.username) return nothing;
  return html`
    <label class="field">
      <span class="eyebrow">Your name</span>
      <input
        class="input"
        name="name"
        maxlength=${LONGEST_NAME}
        autocomplete="nickname"
        placeholder="Guest"
        value=${current}
      />
    </label>
  `;
}
