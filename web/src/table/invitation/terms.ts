import { COLOR_NAMES } from '../../chess/piece';
import { formatTimeControl } from '../../game/clock';
import { kindOf } from '../../game/rulesets';
import { sideOf } from '../../game/side';
import type { Frame } from '../../protocol/frames';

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
