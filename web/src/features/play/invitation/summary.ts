import { COLOR_NAMES } from '../../../core/chess/piece';
import { formatTimeControl } from '../../../domain/game/clock';
import { kindOf } from '../../../domain/game/rulesets';
import { sideOf } from '../../../domain/game/side';
import type { Frame } from '../../../core/protocol/frames';

/** Gives "Blind · 5+3 · You play Black". */
export function termsOf(frame: Frame): string {
  const { clock, startBoard } = frame;
  const terms = [
    kindOf(frame),
    formatTimeControl(clock),
    frame.rated && 'Rated',
    startBoard && 'Custom start',
    `You play ${COLOR_NAMES[sideOf(frame)]}`,
  ];
  return terms.filter(Boolean).join(' · ');
}
