import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { formatResult, winnerOf } from '../../domain/game/outcome';
import type { GameSummary } from '../../core/protocol/resources';
import { listRow } from './list-row';
import { factsOf, titleOf } from './wording';

interface RowOptions {
  readonly actions?: TemplateResult;
  /** False on a profile, where the side in `you` is not the reader's. */
  readonly isOwn?: boolean;
}

/** A finished or imported game, which opens its review. */
export function finishedRow(
  game: GameSummary,
  { actions, isOwn = true }: RowOptions = {},
): TemplateResult {
  const { id, you, result } = game;
  const won = !game.annulled && result !== '*' && you !== null && winnerOf(result) === you;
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
    facts: factsOf(isOwn ? game : { ...game, you: null }),
    end,
  });
}
