import { html, type TemplateResult } from 'lit';

const LONGEST_NAME = 40;

/** The player's optional name, submitted as `name`. */
export function nameField(current: string): TemplateResult {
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
