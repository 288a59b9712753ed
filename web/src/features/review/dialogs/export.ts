import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { pgnUrl } from '../../../platform/net/games';
import { studyPgnUrl } from '../../../platform/net/studies';
import type { Game } from '../../../domain/tree/model/contract';
import { download } from '../../../platform/ui/download';
import { icon } from '../../../platform/ui/icons';
import { exportedPgn } from '../model/exported-pgn';
import type { ReviewModel } from '../model/review-model';

/** The download buttons. There is no `model` for a position, and a `studyId` only in a study. */
export function exportChoices(game: Game, model?: ReviewModel, studyId?: string): TemplateResult {
  const analysed = (id: string) => html`
    <div class="choice">
      <a class="button" href="${pgnUrl(id)}?analysis=true" download=${fileName(game)}>
        ${icon('download')}${msg("With the engine's analysis")}
      </a>
      <p class="muted">${msg('The game as played, with scores, verdicts and better lines.')}</p>
    </div>
  `;
  const study = (url: string) => html`
    <div class="choice">
      <a class="button primary" href=${url} download=${fileName(game)}>
        ${icon('download')}${msg('The study')}
      </a>
      <p class="muted">
        ${model ? msg("The game as played, with everyone's variations, comments, symbols and arrows.") : msg("Everyone's variations, comments, symbols and arrows.")}
      </p>
    </div>
  `;
  const notes = html`
    <div class="choice">
      <button class="button primary" @click=${() => downloadNotes(game, model)}>
        ${icon('download')}${msg('With my notes')}
      </button>
      <p class="muted">
        ${model ? msg('The game as played, with your variations, comments, symbols and arrows.') : msg('Your variations, comments, symbols and arrows.')}
      </p>
    </div>
  `;
  return html`${studyId ? study(studyPgnUrl(studyId)) : notes}${model?.analysis ? analysed(model.gameId) : nothing}`;
}

function fileName(game: Game): string {
  const { white = '', black = '' } = game.getRecord();
  const words = `${white} ${black}`.match(/[\p{L}\p{N}]+/gu) ?? ['game'];
  return `${words.join('-').slice(0, 60)}.pgn`;
}

function downloadNotes(game: Game, model?: ReviewModel): void {
  const pgn = model ? exportedPgn(model.pgn, game.getNodes()) : game.getPgn();
  download(fileName(game), new Blob([pgn], { type: 'application/x-chess-pgn' }));
}
