import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { formatResult, winnerOf } from '../../domain/game/outcome';
import type { GameSummary } from '../../core/protocol/resources';
import { listRow } from './list-row';
import { factsOf, titleOf } from './wording';

/** A finished or imported game, which opens its review. */
export function finishedRow(game: GameSummary, actions?: TemplateResult): TemplateResult {
  const { id, you, result } = game;
  const won = result !== '*' && you !== null && winnerOf(result) === you;
  const end = html`
    <span class="badge" ?data-bright=${won}>
      ${result === '*' ? msg('No result') : formatResult(result)}
    </span>
    ${actions && html`<span class="game-row-actions">${actions}</span>`}
  `;
  return listRow({
    href: `/review/${id}`,
    side: you,
    title: titleOf(game),
    facts: factsOf(game),
    end,
  });
}
