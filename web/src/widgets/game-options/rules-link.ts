import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Frame } from '../../core/protocol/frames';
import { MODES } from '../../domain/game/modes';
import { rulePoints } from '../../domain/game/rule-points';
import { rulesName } from '../../domain/game/rulesets';
import { LightElement } from '../../platform/ui/element';
import { modalDialog } from '../../platform/ui/dialog';
import './rules-link.css';

/** A button that names a blind or fog game's rules, and opens a dialog explaining them. */
@customElement('hb-rules-link')
export class RulesLink extends LightElement {
  @property({ attribute: false }) frame!: Frame;
  @state() private open = false;

  protected override render(): TemplateResult {
    const { mode, rules } = this.frame;
    const name = mode === 'blind' ? rulesName(rules) : MODES[mode].name;
    const title = msg(str`${name} rules`);
    const points = html`<ul class="rule-points">
      ${rulePoints(this.frame).map((point) => html`<li>${point}</li>`)}
    </ul>`;
    return html`
      <button class="link-button" @click=${() => (this.open = true)}>${title}</button>
      ${this.open ? modalDialog(title, points, this.close) : nothing}
    `;
  }

  private readonly close = () => {
    // Close the dialog before removing it, so that focus returns to the button.
    this.querySelector('dialog')?.close();
    this.open = false;
  };
}
