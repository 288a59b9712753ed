import { html, nothing, type TemplateResult } from 'lit';
import { pgnUrl } from '../../../platform/net/games';
import type { Game } from '../../../domain/tree/model/contract';
import { download } from '../../../platform/ui/download';
import { icon } from '../../../platform/ui/icons';

/** The download buttons. Pass `analysedId` only if the server has analysed the game. */
export function exportChoices(game: Game, analysedId?: string): TemplateResult {
  const analysed = (id: string) => html`
    <div class="choice">
      <a class="button" href="${pgnUrl(id)}?analysis=true" download=${fileName(game)}>
        ${icon('download')}With the engine's analysis
      </a>
      <p class="muted">The game as played, with scores, verdicts and better lines.</p>
    </div>
  `;
  return html`
    <div class="choice">
      <button class="button primary" @click=${() => downloadNotes(game)}>
        ${icon('download')}With my notes
      </button>
      <p class="muted">Your variations, comments, symbols and arrows.</p>
    </div>
    ${analysedId ? analysed(analysedId) : nothing}
  `;
}

function fileName(game: Game): string {
  const { white = '', black = '' } = game.getRecord();
  const words = `${white} ${black}`.match(/[\p{L}\p{N}]+/gu) ?? ['game'];
  return `${words.join('-').slice(0, 60)}.pgn`;
}

function downloadNotes(game: Game): void {
  download(fileName(game), new Blob([game.getPgn()], { type: 'application/x-chess-pgn' }));
}
