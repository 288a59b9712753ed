import { opposite, type Color } from '../../core/chess/piece';
import { describeOutcome } from '../../domain/game/outcome';
import { gameTypeLabel } from '../../domain/game/rulesets';
import type { Seats } from '../../core/protocol/frames';
import type { GameSummary } from '../../core/protocol/resources';
import { count } from '../../platform/ui/count';
import { formatDay } from '../../platform/ui/dates';

// A PGN date has no time zone. Format it in UTC, or it would show as the day before in the
// Americas.
const WRITTEN_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

export function formatLength(plies: number): string {
  return count(Math.ceil(plies / 2), 'move');
}

export function opponentOf(seats: Partial<Seats>, you: Color): string {
  const opponent = seats[opposite(you)];
  return opponent ? `Against ${opponent.name}` : 'Open invitation';
}

export function titleOf({ seats, you }: GameSummary): string {
  if (you) return opponentOf(seats, you);
  const names = [seats.w?.name ?? '?', seats.b?.name ?? '?'];
  if (names.every((name) => name === '?')) return 'Game without names';
  return names.map((name) => (name === '?' ? 'Unknown' : name)).join(' – ');
}

export function factsOf(game: GameSummary): string[] {
  const { source, mode, result, reason, you, plies, startedAt, endedAt } = game;
  const facts =
    source === 'import'
      ? [
          'Imported',
          mode === 'blind' && gameTypeLabel(game),
          formatLength(plies),
          startedAt && WRITTEN_DAY.format(new Date(startedAt)),
        ]
      : [
          gameTypeLabel(game),
          result !== '*' && reason && describeOutcome(result, reason, you),
          formatLength(plies),
          endedAt && formatDay(endedAt),
        ];
  return facts.filter((fact) => typeof fact === 'string');
}
