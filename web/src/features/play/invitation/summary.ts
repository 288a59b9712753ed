import { msg, str } from '@lit/localize';
import { COLOR_NAMES } from '../../../core/chess/piece';
import { formatTimeControl } from '../../../domain/game/clock';
import { gameTypeLabel } from '../../../domain/game/rulesets';
import { sideOf } from '../../../domain/game/side';
import type { Frame } from '../../../core/protocol/frames';

/** Returns text such as "Blind · 5+3 · You play Black". */
export function invitationSummary(frame: Frame): string {
  const { clock, customStart } = frame;
  const parts = [
    gameTypeLabel(frame),
    formatTimeControl(clock),
    frame.rated && msg('Rated'),
    customStart && msg('Custom start'),
    msg(str`You play ${COLOR_NAMES[sideOf(frame)]}`),
  ];
  return parts.filter(Boolean).join(' · ');
}
