import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { glyph } from '../board/glyph';
import { type Color } from '../../core/chess/piece';
import { icon } from '../../platform/ui/icons';
import './list-row.css';

const MAX_UNBROKEN_LENGTH = 24;

export interface ListRow {
  readonly href: string;
  /** The player's colour, or what stands in for it. Null is for a game that was imported. */
  readonly side: Color | 'study' | null;
  readonly title: string;
  /** Details shown under the title. Any that are false or empty are left out. */
  readonly facts: readonly (string | false | undefined)[];
  readonly end: unknown;
}

/** A line in a list of games, puzzles or studies. The whole of it is a link. */
export function listRow({ href, side, title, facts, end }: ListRow): TemplateResult {
  const label = side
    ? { w: msg('As White'), b: msg('As Black'), study: msg('Study') }[side]
    : msg('Imported');
  const factsText = facts.flatMap((fact) => (fact ? keptTogether(fact) : [])).join('\u00a0· ');
  return html`
    <li class="game-row">
      <span class="game-row-side" role="img" aria-label=${label}>
        ${side === 'w' || side === 'b' ? glyph({ color: side, type: 'k' }) : icon(side ? 'comment' : 'upload')}
      </span>
      <a href=${href}>
        <b class="one-line">${title}</b>
        <span class="muted">${factsText}</span>
      </a>
      ${end}
    </li>
  `;
}

/** No-break spaces make a narrow row wrap between facts. A long fact has to wrap within. */
function keptTogether(fact: string): string {
  return fact.length > MAX_UNBROKEN_LENGTH ? fact : fact.replaceAll(' ', '\u00a0');
}
