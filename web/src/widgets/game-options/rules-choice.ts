import { msg } from '@lit/localize';
import { nothing } from 'lit';
import { RULES_NAMES, RULESETS } from '../../domain/game/rulesets';
import type { Mode, Rules } from '../../core/protocol/frames';
import { segments } from '../../platform/ui/segments';

/** The choice of blind rules. Draws nothing for a vanilla game, to which they do not apply. */
export function rulesChoice(mode: Mode, chosen: Rules, choose: (rules: Rules) => void): unknown {
  if (mode !== 'blind') return nothing;
  return segments({
    name: 'rules',
    legend: msg('Rules'),
    options: RULES_NAMES.map((rules) => [rules, RULESETS[rules].name]),
    chosen,
    choose,
    note: RULESETS[chosen].summary,
  });
}
