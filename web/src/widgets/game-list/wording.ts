import { msg, str } from '@lit/localize';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import { opposite, type Color } from '../../core/chess/piece';
import { hidesPieces } from '../../domain/game/modes';
import { describeOutcome } from '../../domain/game/outcome';
import { gameTypeLabel } from '../../domain/game/rulesets';
import type { Seats } from '../../core/protocol/frames';
import type { GameSummary } from '../../core/protocol/resources';
import { formatDay, formatWrittenDay } from '../../platform/ui/dates';

export function formatLength(plies: number): string {
  const moves = Math.ceil(plies / 2);
  return plural(moves, {
    one: msg(str`${formatNumber(moves)} move`),
    other: msg(str`${formatNumber(moves)} moves`),
  });
}

export function opponentOf(seats: Partial<Seats>, you: Color): string {
  const opponent = seats[opposite(you)];
  return opponent ? msg(str`Against ${opponent.name}`) : msg('Open invitation');
}

export function titleOf({ source, seats, you }: GameSummary): string {
  return you && source !== 'import'
    ? opponentOf(seats, you)
    : pairingOf(seats.w?.name, seats.b?.name);
}

export function pairingOf(white = '?', black = '?'): string {
  const names = [white, black];
  if (names.every((name) => name === '?')) return msg('Game without names');
  return names.map((name) => (name === '?' ? msg('Unknown') : name)).join(' – ');
}

export function factsOf(game: GameSummary): string[] {
  const { source, result, reason, you, plies, startedAt, endedAt } = game;
  const facts =
    source === 'import'
      ? [
          game.event ?? msg('Imported'),
          game.round && msg(str`Round ${game.round}`),
          hidesPieces(game) && gameTypeLabel(game),
          formatLength(plies),
          startedAt && formatWrittenDay(startedAt),
        ]
      : [
          gameTypeLabel(game),
          game.annulled && msg('Annulled'),
          game.rated && msg('Rated'),
          result !== '*' && reason && describeOutcome(result, reason, you),
          formatLength(plies),
          endedAt && formatDay(endedAt),
        ];
  return facts.filter((fact) => typeof fact === 'string');
}
