import { msg, str } from '@lit/localize';
import { opposite } from '../../core/chess/piece';
import type { InboxContents, Notice } from '../../core/protocol/inbox';

export type News = Pick<Notice, 'type' | 'game' | 'opponent'> &
  Partial<Pick<Notice, 'result' | 'declined'>>;

/** One sentence for each kind of notice, given the opponent's name. */
export const HEADLINES: Readonly<Record<Notice['type'], (name: string) => string>> = {
  challenge: (name) => msg(str`${name} challenges you`),
  game_started: (name) => msg(str`Your game against ${name} has begun`),
  your_turn: (name) => msg(str`Your move against ${name}`),
  game_ended: (name) => msg(str`Your game against ${name} is over`),
  study: (name) => msg(str`${name} wants to go over the game with you`),
};

export function headlineOf({ type, opponent, declined }: News): string {
  const name = opponent?.name ?? '';
  return declined ? msg(str`${name} declined your challenge`) : HEADLINES[type](name);
}

export function addressOf({ type, game }: News): string {
  return type === 'study' ? `/review/${game}/together` : `/g/${game}`;
}

/** Returns the challenges and games that are new since `before`, as after a lost connection. */
export function missedNews(before: InboxContents, now: InboxContents): News[] {
  const begun = ({ games }: InboxContents) => games.filter(({ status }) => status === 'active');
  const added = <T extends { id: string }>(old: readonly T[], all: readonly T[]) =>
    all.filter(({ id }) => !old.some((each) => each.id === id));
  return [
    ...added(before.incoming, now.incoming).map(({ id, seats }): News => ({
      type: 'challenge',
      game: id,
      opponent: seats.w ?? seats.b,
    })),
    ...added(begun(before), begun(now)).map(({ id, seats, you }): News => ({
      type: 'game_started',
      game: id,
      opponent: seats[opposite(you)],
    })),
  ];
}
