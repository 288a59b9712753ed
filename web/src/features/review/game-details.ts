import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { hidesPieces } from '../../domain/game/modes';
import { describeOutcome } from '../../domain/game/outcome';
import { gameTypeLabel } from '../../domain/game/rulesets';
import type { ReviewModel } from './model/review-model';

/** The line under the players. A study of plain PGN has no `model`. */
export function gameDetails(model?: ReviewModel, studyName = ''): unknown {
  if (!model && !studyName) return nothing;
  const name =
    studyName &&
    html`<b><bdi>${studyName}</bdi></b
      >${model && ' · '}`;
  return html`<p class="game-details muted ${name && 'one-line'}" title=${studyName || nothing}>
    ${name}${model && factsOf(model)}
  </p>`;
}

function factsOf({ record, you, game }: ReviewModel): string {
  const { source, result, reason } = record;
  const { event, date } = game.getRecord();
  const facts =
    source === 'import' || result === '*' || !reason
      ? [
          hidesPieces(record) ? gameTypeLabel(record) : undefined,
          event,
          date?.replaceAll('.??', ''),
        ]
      : [
          gameTypeLabel(record),
          record.annulled ? msg('Game annulled') : describeOutcome(result, reason, you),
        ];
  return facts.filter((fact) => fact && !fact.startsWith('?')).join(' · ') || msg('Imported game');
}
