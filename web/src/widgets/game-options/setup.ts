import { parseTimeControl } from '../../domain/game/clock';
import { MODE_NAMES } from '../../domain/game/modes';
import { DEFAULT_RULES, isRules, rulesFor } from '../../domain/game/rulesets';
import type { Mode, Rules } from '../../core/protocol/frames';
import type { NewGame } from '../../core/protocol/resources';
import { StoredValue } from '../../platform/storage/stored-value';

/** The one value of a setup's `clock` that is not a time control such as `5+3`. */
export const NO_CLOCK = 'None';

export const FRIEND = 'human';

/** The choices for a new game. */
export interface Setup {
  readonly mode: Mode;
  readonly rules: Rules;
  readonly opponent: string;
  readonly color: NonNullable<NewGame['color']>;
  readonly clock: string;
  /** These three apply only to a game against a friend. */
  readonly listed: boolean;
  readonly rated: boolean;
  readonly watched: boolean;
}

export const DEFAULT_SETUP: Setup = {
  mode: 'blind',
  rules: DEFAULT_RULES,
  opponent: FRIEND,
  color: 'random',
  clock: NO_CLOCK,
  listed: false,
  rated: false,
  watched: false,
};

export const lastSetup = new StoredValue<Setup>(
  'bc:setup',
  1,
  ({ mode, rules, opponent, color, clock, listed, rated, watched }) => ({
    mode: MODE_NAMES.find((name) => name === mode) ?? DEFAULT_SETUP.mode,
    rules: isRules(rules) ? rules : DEFAULT_SETUP.rules,
    opponent: typeof opponent === 'string' ? opponent : DEFAULT_SETUP.opponent,
    color: color === 'w' || color === 'b' ? color : DEFAULT_SETUP.color,
    clock: typeof clock === 'string' && parseTimeControl(clock) ? clock : DEFAULT_SETUP.clock,
    listed: listed === true,
    rated: rated === true,
    watched: watched === true,
  }),
);

/** The request for a game with these choices against this opponent. */
export function newGameFrom({ mode, rules, color, clock }: Setup, opponent: string): NewGame {
  return {
    mode,
    rules: rulesFor(mode, rules),
    color,
    opponent,
    clock: parseTimeControl(clock) ?? undefined,
  };
}
