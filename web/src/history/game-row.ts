import { html, type TemplateResult } from 'lit';
import { glyph } from '../board/glyph';
import { COLOR_NAMES, opposite } from '../chess/piece';
import { MODES } from '../game/modes';
import type { ListedGame } from '../protocol/resources';
import './game-row.css';

/** A line in a list of the player's games, which links to the game. */
export function gameRow(game: ListedGame, facts: string[], end: TemplateResult): TemplateResult {
  const { id, you, seats, mode } = game;
  const opponent = seats[opposite(you)];
  return html`
    <li class="game-row">
      <span class="game-row-side" role="img" aria-label="As ${COLOR_NAMES[you]}">
        ${glyph({ color: you, type: 'k' })}
      </span>
      <a href="/g/${id}">
        <b class="one-line">${opponent ? `Against ${opponent.name}` : 'Open invitation'}</b>
        <span class="aside">${[MODES[mode].name, ...facts].join(' · ')}</span>
      </a>
      ${end}
    </li>
  `;
}

export function formatLength(plies: number): string {
  const moves = Math.ceil(plies / 2);
  return moves === 1 ? '1 move' : `${moves} moves`;
}
