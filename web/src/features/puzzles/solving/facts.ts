import { html, nothing, type TemplateResult } from 'lit';
import { reviewAddress, solverOf, type Puzzle } from '../model/puzzle';
import { nameTheme, ratingOf, titleOf, writeLine } from '../model/wording';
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
      ${
        origin &&
        html`<p>
          In <a href=${reviewAddress(origin)}>the game</a>, ${solverOf(puzzle)} played
          <b>${writeLine(fen, [origin.played])}</b>.
        </p>`
      }
      ${
        finished && badges.length > 0
          ? html`<ul aria-label="Themes">
              ${badges}
            </ul>`
          : nothing
      }
    </section>
  `;
}
