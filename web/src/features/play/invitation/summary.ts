import { msg, str } from '@lit/localize';
import { COLOR_NAMES } from '../../../core/chess/piece';
import { sideOf } from '../../../domain/game/side';
import { termsOf } from '../../../domain/game/terms';
import type { Frame } from '../../../core/protocol/frames';

/** Returns text such as "Blind · 5+3 · You play Black". */
export function invitationSummary(frame: Frame): string {
  return [...termsOf(frame), msg(str`You play ${COLOR_NAMES[sideOf(frame)]}`)].join(' · ');
}
