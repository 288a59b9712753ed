import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { gameTypeLabel, rulesName } from '../../domain/game/rulesets';
import type { ImportOptions } from '../../platform/net/imports';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { offeredRulesets } from '../../widgets/game-options/offered-rulesets';

const BY_NAME = 'name';
const MAX_NAME_LENGTH = 255;
/** Sent for a name left blank. It is no player's, so that the report says that no side is set. */
export const NOBODY = '\u2205';

const SIDES = {
  '': msg('Neither'),
  w: msg('White'),
  b: msg('Black'),
  [BY_NAME]: msg('The one with my name'),
};

/** What the player says of their files before they choose them. */
@customElement('hb-import-options')
export class ImportOptionsForm extends LightElement {
  @state() private rules: ImportOptions['rules'] = '';
  @state() private side = '';
  private name = '';

  constructor() {
    super();
    watch(this, offeredRulesets);
  }

  get options(): ImportOptions {
    return {
      rules: this.rules,
      side: this.side === BY_NAME ? this.name.trim() || NOBODY : this.side,
    };
  }

  /** Fills the form in again after Back, since Try again goes by it. */
  set options({ rules, side }: ImportOptions) {
    const isName = !['', 'w', 'b'].includes(side);
    this.rules = rules;
    this.side = isName ? BY_NAME : side;
    this.name = isName && side !== NOBODY ? side : '';
  }

  protected override render(): TemplateResult {
    const rulesets = (offeredRulesets().value ?? []).map(
      ({ id }) =>
        html`<option value=${id} ?selected=${id === this.rules}>${rulesName(id)}</option>`,
    );
    const sides = Object.entries(SIDES).map(
      ([value, label]) =>
        html`<option value=${value} ?selected=${value === this.side}>${label}</option>`,
    );
    return html`
      <label class="field">
        <span class="small-heading">${msg('Rules, if the file names none')}</span>
        <select class="input" @change=${this.chooseRules}>
          <option value="">${msg('Ordinary chess')}</option>
          <optgroup label=${gameTypeLabel({ mode: 'blind' })}>${rulesets}</optgroup>
        </select>
      </label>
      <label class="field">
        <span class="small-heading">${msg('Your side')}</span>
        <select class="input" @change=${(change: Event) => (this.side = valueOf(change))}>
          ${sides}
        </select>
      </label>
      ${this.side === BY_NAME ? this.nameField() : nothing}
    `;
  }

  private nameField(): TemplateResult {
    return html`<label class="field">
      <span class="small-heading">${msg('Your name in the file')}</span>
      <input
        class="input"
        maxlength=${MAX_NAME_LENGTH}
        .value=${this.name}
        @input=${(input: Event) => (this.name = valueOf(input))}
      />
    </label>`;
  }

  private readonly chooseRules = (change: Event): void => {
    this.rules = valueOf(change) as ImportOptions['rules'];
  };
}

function valueOf({ target }: Event): string {
  return (target as HTMLInputElement | HTMLSelectElement).value;
}
