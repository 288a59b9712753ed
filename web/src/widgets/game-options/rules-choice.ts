import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { DEFAULT_RULES, rulesName } from '../../domain/game/rulesets';
import type { Mode, Rules } from '../../core/protocol/frames';
import type { OfferedRuleset } from '../../core/protocol/resources';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { segments } from '../../platform/ui/segments';
import { offeredRulesets } from './offered-rulesets';
import './rules-choice.css';

const MORE = 'more';

/** The choice of blind rules. Draws nothing for another mode, to which they do not apply. */
export function rulesChoice(mode: Mode, chosen: Rules, choose: (rules: Rules) => void): unknown {
  if (mode !== 'blind') return nothing;
  return html`<hb-rules-choice .chosen=${chosen} .choose=${choose}></hb-rules-choice>`;
}

/** A row of the common rulesets, and the others under "More". */
@customElement('hb-rules-choice')
export class RulesChoice extends LightElement {
  @property() chosen = DEFAULT_RULES;
  @property({ attribute: false }) choose!: (rules: Rules) => void;

  constructor() {
    super();
    watch(this, offeredRulesets);
  }

  protected override render(): TemplateResult {
    const { chosen, choose } = this;
    const offered = offeredRulesets().value ?? [];
    const others = offered.filter(({ common }) => !common);
    const isOther = others.some(({ id }) => id === chosen);
    const note = this.note(offered.find(({ id }) => id === chosen));
    const common = offered.filter(({ common }) => common).map(({ id }) => id);
    const row = segments<Rules | typeof MORE>({
      name: 'rules',
      legend: msg('Rules'),
      options: [
        ...(common.length > 0 ? common : [chosen]).map(optionFor),
        ...(others.length > 0 ? ([[MORE, msg('More')]] as const) : []),
      ],
      chosen: isOther ? MORE : chosen,
      choose: (choice) => choose(choice === MORE ? (others[0]?.id ?? chosen) : choice),
      note: isOther ? undefined : note,
    });
    const options = others.map(({ id }) => optionFor(id));
    const more = { name: 'more-rules', legend: msg('More rules'), options, chosen, choose, note };
    return html`${row}${isOther ? segments(more) : nothing}`;
  }

  private note(ruleset: OfferedRuleset | undefined): string | TemplateResult {
    const { problem, load } = offeredRulesets();
    if (ruleset) return ruleset.description;
    if (!problem) return msg('Looking…');
    return html`${problem}
      <button class="link-button" type="button" @click=${load}>${msg('Try again')}</button>`;
  }
}

function optionFor(rules: Rules): readonly [Rules, string] {
  return [rules, rulesName(rules)];
}
