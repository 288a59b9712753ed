import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { turnOf } from '../../../domain/tree/model/fen';
import { reviewAddress, type Puzzle } from '../model/puzzle';
import { nameTheme } from '../model/themes';
import { ratingOf, titleOf, writeLine } from '../model/wording';
import '../../../widgets/game-list/list-row.css';
import './facts.css';

/**
 * A puzzle's details. Its themes hint at the solution, so they are hidden until it is `finished`.
 */
export function puzzleFacts(puzzle: Puzzle, finished: boolean): TemplateResult {
  const { fen, origin, themes } = puzzle;
  const badges = themes.map((theme) => html`<li class="badge">${nameTheme(theme)}</li>`);
  return html`
    <section class="puzzle-facts card">
      <header>
        <h1 class="one-line">${titleOf(puzzle)}</h1>
        <span class="muted">${ratingOf(puzzle)}</span>
      </header>
      ${origin?.title && html`<p class="muted">${origin.title}</p>`}
      ${origin && html`<p>${whatWasPlayed(fen, reviewAddress(origin, puzzle), origin.played)}</p>`}
      ${
        finished && badges.length > 0
          ? html`<ul aria-label=${msg('Themes')}>
              ${badges}
            </ul>`
          : nothing
      }
    </section>
  `;
}

function whatWasPlayed(fen: string, game: string, played: string): TemplateResult {
  const move = writeLine(fen, [played]);
  return turnOf(fen) === 'w'
    ? msg(html`In <a href=${game}>the game</a>, White played <b>${move}</b>.`)
    : msg(html`In <a href=${game}>the game</a>, Black played <b>${move}</b>.`);
}
