import { Observable } from '../state/observable';
import { Slot } from './stored-value';

export interface Choices {
  readonly hints: boolean;
  readonly voice: boolean;
  /** Null follows the system. */
  readonly theme: 'light' | 'dark' | null;
}

const DEFAULTS: Choices = { hints: true, voice: false, theme: null };

class Preferences extends Observable {
  private readonly slot = new Slot<Choices>('bc:preferences', 1, ({ hints, voice, theme }) => ({
    hints: typeof hints === 'boolean' ? hints : DEFAULTS.hints,
    voice: typeof voice === 'boolean' ? voice : DEFAULTS.voice,
    theme: theme === 'light' || theme === 'dark' ? theme : DEFAULTS.theme,
  }));

  // Read once, so that a switch flipped in another tab does not change a game under way here.
  current = this.slot.read() ?? DEFAULTS;

  set(changes: Partial<Choices>): void {
    this.current = { ...this.current, ...changes };
    this.slot.write({ ...(this.slot.read() ?? DEFAULTS), ...changes });
    this.notify();
  }
}

export const preferences = new Preferences();
