// The names of rulesets. What each one does is in the switches that the server sends.

import { msg } from '@lit/localize';
import type { Mode, Rules } from '../../core/protocol/frames';
import { MODES } from './modes';

export const DEFAULT_RULES: Rules = 'table';

const NAMES: Partial<Record<string, string>> = {
  table: msg('Table', { id: 'table-rules' }),
  berkeley: 'Berkeley',
  berkeley_plain: msg('Plain Berkeley'),
  cincinnati: 'Cincinnati',
  english: msg('English', { id: 'english-rules' }),
  rand: 'RAND',
  wild16: 'Wild 16',
};

export function isRules(value: unknown): value is Rules {
  return typeof value === 'string' && Object.hasOwn(NAMES, value);
}

export function rulesName(rules: Rules = DEFAULT_RULES): string {
  return NAMES[rules] ?? rules;
}

/** The `rules` to send with a new game. The server refuses the field in any but a blind game. */
export function rulesFor(mode: Mode, chosen: Rules): Rules | undefined {
  return mode === 'blind' && chosen !== DEFAULT_RULES ? chosen : undefined;
}

/** Returns the mode's name and, with other than the default rules, such as "Blind (Berkeley)". */
export function gameTypeLabel(game: { readonly mode: Mode; readonly rules?: Rules }): string {
  const { mode, rules = DEFAULT_RULES } = game;
  return MODES[mode].name + (rules === DEFAULT_RULES ? '' : ` (${rulesName(rules)})`);
}
