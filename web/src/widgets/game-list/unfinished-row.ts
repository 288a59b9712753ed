import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { UnfinishedGame } from '../../core/protocol/resources';
import { describeDuration, formatRoughly, isCorrespondence } from '../../domain/game/clock';
import { gameTypeLabel } from '../../domain/game/rulesets';
import { listRow } from './list-row';
import { formatLength, opponentOf } from './wording';

export function unfinishedRow(game: UnfinishedGame): TemplateResult {
  const { id, you, seats, invited } = game;
  return listRow({
    href: `/g/${id}`,
    side: you,
    title: invited ? msg(str`Challenge to ${invited.name}`) : opponentOf(seats, you),
    facts: [
      gameTypeLabel(game),
      Boolean(game.tournament) && msg('Tournament'),
      game.ply > 0 && formatLength(game.ply),
    ],
    end: badge(game),
  });
}

function badge({ status, toMove, you, clock = null }: UnfinishedGame): TemplateResult {
  if (status === 'waiting') return html`<span class="badge">${msg('Waiting')}</span>`;
  if (toMove !== you) return html`<span class="badge">${msg('Their move')}</span>`;
  if (!clock || !isCorrespondence(clock)) {
    return html`<span class="badge" data-bright>${msg('Your move')}</span>`;
  }
  const label = msg(str`Your move. Time left: ${describeDuration(clock[you])}`);
  return html`<span class="badge" data-bright role="img" aria-label=${label} title=${label}
    >${formatRoughly(clock[you])}</span
  >`;
}
