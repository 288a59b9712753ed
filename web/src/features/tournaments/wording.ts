import { msg, str } from '@lit/localize';
import { formatList, formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import type { TimeControl } from '../../core/protocol/frames';
import type { Format, Tournament, TournamentSummary } from '../../core/protocol/tournaments';
import { describeDuration, formatTimeControl } from '../../domain/game/clock';
import { gameTypeLabel } from '../../domain/game/rulesets';
import { formatMoment } from '../../platform/ui/dates';

const [BUCHHOLZ, BERGER, WINS] = ['Buchholz', 'Sonneborn-Berger', msg('Wins')];

export const FORMATS: Record<Format, { name: string; summary: string; tieBreaks: string[] }> = {
  swiss: {
    name: msg('Swiss'),
    summary: msg('A few rounds, each against someone on a similar score. Up to 200 players.'),
    tieBreaks: [BUCHHOLZ, BERGER, WINS],
  },
  round_robin: {
    name: msg('Round robin'),
    summary: msg('Everyone plays everyone once. Up to 20 players.'),
    tieBreaks: [BERGER, WINS],
  },
  arena: {
    name: msg('Arena'),
    summary: msg('Play as many games as you can in the time. Come and go as you like.'),
    tieBreaks: [WINS, BERGER],
  },
};

export function termsOf(tournament: TournamentSummary): string[] {
  const { format, clock, rated, minutes, weekly } = tournament;
  return [
    FORMATS[format].name,
    gameTypeLabel(tournament),
    formatTimeControl(clock ? ({ increment: 0, ...clock } as TimeControl) : null),
    minutes ? describeDuration(minutes * 60) : '',
    rated ? msg('Rated') : '',
    weekly ? msg('Weekly') : '',
  ].filter(Boolean);
}

export function countOfPlayers(players: number): string {
  return plural(players, {
    one: msg(str`${formatNumber(players)} player`),
    other: msg(str`${formatNumber(players)} players`),
  });
}

export function stateOf({ status, cancelled, startsAt, winners }: TournamentSummary): string {
  if (cancelled) return msg('Called off');
  if (status === 'active') return msg('Under way');
  if (status === 'waiting') {
    return startsAt ? formatMoment(startsAt) : msg('Starts when the organiser says');
  }
  return winners.length > 0 ? msg(str`Won by ${formatList([...winners])}`) : msg('Finished');
}

export function progressOf(tournament: Tournament): string {
  const { status, round, rounds, endsIn } = tournament;
  if (status !== 'active') return stateOf(tournament);
  if (rounds) return msg(str`Round ${Math.max(round, 1)} of ${rounds}`);
  if (!endsIn) return msg('The last games are being played');
  return msg(str`${describeDuration(Math.ceil(endsIn / 60) * 60)} left`);
}

/** Returns text such as "2½". */
export function formatScore(score: number): string {
  if (score % 1 !== 0.5) return formatNumber(score);
  return `${score < 1 ? '' : formatNumber(Math.floor(score))}½`;
}
