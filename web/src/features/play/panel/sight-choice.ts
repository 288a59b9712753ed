import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { COLOR_NAMES, type Color } from '../../../core/chess/piece';
import type { Frame } from '../../../core/protocol/frames';
import { segments } from '../../../platform/ui/segments';
import './sight-choice.css';

const TRIES_SHOWN = 4;

export type Sight = Color | 'all';

/** For a spectator who sees all: whose pieces to show, and what the mover has just tried. */
export function sightChoice(
  { failedTries = [] }: Frame,
  chosen: Sight,
  choose: (sight: Sight) => void,
): TemplateResult {
  const tries = failedTries.slice(-TRIES_SHOWN).map((uci) => `${uci.slice(0, 2)}–${uci.slice(2)}`);
  return html`<div class="sight-choice">
    ${segments<Sight>({
      name: 'sight',
      legend: msg('Pieces in view'),
      options: [
        ['w', COLOR_NAMES.w],
        ['all', msg('Both', { id: 'both-sides' })],
        ['b', COLOR_NAMES.b],
      ],
      chosen,
      choose,
      note: tries.length
        ? msg(str`Refused this turn: ${tries.join(', ')}`)
        : msg('The players cannot see this. Give nothing away.'),
    })}
  </div>`;
}
