import { msg } from '@lit/localize';
import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { PublicGame } from '../../core/protocol/players';
import type { UnfinishedGame } from '../../core/protocol/resources';
import { termsOf } from '../../domain/game/terms';
import { listRow } from '../game-list/list-row';
import { unfinishedRow } from '../game-list/unfinished-row';
import './challenge-answers';
import './inbox.css';

export function challengeList(challenges: readonly PublicGame[]): unknown {
  return section(msg('Challenges'), challenges, (game) => {
    const host = game.seats.w ?? game.seats.b;
    const about = host?.username ? host.rating : msg('guest');
    return listRow({
      href: `/g/${game.id}`,
      side: game.seats.w ? 'b' : 'w',
      title: `${host?.name}${about ? ` (${about})` : ''}`,
      facts: termsOf(game),
      end: html`<hb-challenge-answers .gameId=${game.id}></hb-challenge-answers>`,
    });
  });
}

export function gameList(title: string, games: readonly UnfinishedGame[]): unknown {
  return section(title, games, unfinishedRow);
}

function section<T extends { id: string }>(
  title: string,
  items: readonly T[],
  row: (item: T) => unknown,
): unknown {
  if (items.length === 0) return nothing;
  return html`<section class="inbox-list" aria-label=${title}>
    <h2 class="small-heading">${title}</h2>
    <ul class="game-list card">
      ${repeat(items, ({ id }) => id, row)}
    </ul>
  </section>`;
}
