import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Tournament, TournamentGame } from '../../core/protocol/tournaments';
import { winnerOf } from '../../domain/game/outcome';
import { formatScore } from './wording';

/** Each player's results: by opponent in a round robin, and by round in a Swiss. */
export function crosstable(tournament: Tournament): unknown {
  const { format, round, standings, games } = tournament;
  if (format === 'arena' || games.length === 0) return nothing;
  const title = msg('Crosstable');
  const columns = format === 'swiss' ? round : standings.length;
  const numbers = Array.from({ length: columns }, (_, index) => index + 1);
  const rows = standings.map(({ username, score }, index) => {
    const own = games.filter(({ white, black }) => white === username || black === username);
    const cell = format === 'swiss' ? inRound : againstPlayer;
    return html`<tr>
      <td>${index + 1}</td>
      <th scope="row">${username}</th>
      ${numbers.map((number) => html`<td>${cell(tournament, username, own, number)}</td>`)}
      <td><b>${formatScore(score)}</b></td>
    </tr>`;
  });
  return html`
    <section class="crosstable">
      <h2 class="small-heading">${title}</h2>
      <div class="card scrolling" tabindex="0" role="group" aria-label=${title}>
        <table aria-label=${title}>
          <tr>
            <th scope="col">#</th>
            <th scope="col">${msg('Player')}</th>
            ${numbers.map((number) => html`<th scope="col">${number}</th>`)}
            <th scope="col">${msg('Points')}</th>
          </tr>
          ${rows}
        </table>
      </div>
    </section>
  `;
}

function againstPlayer(
  { standings }: Tournament,
  player: string,
  own: readonly TournamentGame[],
  number: number,
): unknown {
  const opponent = standings[number - 1]?.username;
  if (opponent === player) return html`<span class="muted" aria-hidden="true">×</span>`;
  const game = own.find((each) => opponentIn(each, player) === opponent);
  return game && resultLink(game, player);
}

function inRound(
  { standings, byes }: Tournament,
  player: string,
  own: readonly TournamentGame[],
  round: number,
): unknown {
  const game = own.find((each) => each.round === round);
  if (!game)
    return byes.some((bye) => bye.round === round && bye.username === player) ? msg('bye') : '–';
  const opponent = standings.findIndex(({ username }) => username === opponentIn(game, player));
  return html`${resultLink(game, player)} <small class="muted">#${opponent + 1}</small>`;
}

function resultLink(game: TournamentGame, player: string): TemplateResult | string {
  const { id, result, white } = game;
  const winner = result && winnerOf(result);
  const points = winner ? Number((winner === 'w') === (white === player)) : 0.5;
  const text = result ? formatScore(points) : '…';
  const title = msg(str`Against ${opponentIn(game, player)}`);
  return id ? html`<a href="/g/${id}" title=${title}>${text}</a>` : text;
}

function opponentIn({ white, black }: TournamentGame, player: string): string {
  return white === player ? black : white;
}
