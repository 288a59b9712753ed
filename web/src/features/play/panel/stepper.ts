import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { PlyCursor } from '../../../domain/game/ply-cursor';
import { iconButton } from '../../../platform/ui/icons';
import './stepper.css';

export function stepper(cursor: PlyCursor, flip: () => void): TemplateResult {
  return html`
    <div
      class="stepper"
      role="group"
      aria-label=${msg('Replay')}
      ?data-in-the-past=${cursor.inThePast}
    >
      ${iconButton('flip', msg('Turn the board'), flip)}
      ${iconButton('first', msg('Starting position'), () => cursor.goTo(0))}
      ${iconButton('previous', msg('Previous move'), () => cursor.goTo(cursor.ply - 1))}
      ${iconButton('next', msg('Next move'), () => cursor.goTo(cursor.ply + 1))}
      ${iconButton('last', msg('Latest position'), () => cursor.goToLatest())}
    </div>
  `;
}

/** The left and right keys step through the game, unless the board or a text field handles them. */
export function stepByKey(cursor: PlyCursor, event: KeyboardEvent): void {
  if (event.defaultPrevented || event.target instanceof HTMLInputElement) return;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === 'ArrowLeft') cursor.goTo(cursor.ply - 1);
  if (event.key === 'ArrowRight') cursor.goTo(cursor.ply + 1);
}
