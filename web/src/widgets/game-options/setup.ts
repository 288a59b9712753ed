import { DEFAULT_RULES, RULES_NAMES } from '../../domain/game/rulesets';
import type { Mode, Rules, TimeControl } from '../../core/protocol/frames';
import type { NewGame } from '../../core/protocol/resources';
import { StoredValue } from '../../platform/storage/stored-value';

export const CLOCKS = {
  None: undefined,
  '3+2': { initial: 180, increment: 2 },
  '5+3': { initial: 300, increment: 3 },
  '10+5': { initial: 600, increment: 5 },
  '30+20': { initial: 1800, increment: 20 },
} satisfies Record<string, TimeControl | undefined>;

export type ClockName = keyof typeof CLOCKS;
export const CLOCK_NAMES = Object.keys(CLOCKS) as ClockName[];

export const FRIEND = 'human';

/** The choices for a new game. */
export interface Setup {
  readonly mode: Mode;
  readonly rules: Rules;
  readonly opponent: string;
  readonly color: NonNullable<NewGame['color']>;
  readonly clock: ClockName;
}

export const DEFAULT_SETUP: Setup = {
  mode: 'blind',
  rules: DEFAULT_RULES,
  opponent: FRIEND,
  color: 'random',
  clock: 'None',
};

export const lastSetup = new StoredValue<Setup>(
  'bc:setup',
  1,
  ({ mode, rules, opponent, color, clock }) => ({
    mode: mode === 'vanilla' ? mode : DEFAULT_SETUP.mode,
    rules: RULES_NAMES.find((name) => name === rules) ?? DEFAULT_SETUP.rules,
    opponent: typeof opponent === 'string' ? opponent : DEFAULT_SETUP.opponent,
    color: color === 'w' || color === 'b' ? color : DEFAULT_SETUP.color,
    clock: CLOCK_NAMES.find((name) => name === clock) ?? DEFAULT_SETUP.clock,
  }),
);
