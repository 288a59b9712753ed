import { msg } from '@lit/localize';
import type { Frame } from '../../core/protocol/frames';
import { formatTimeControl } from './clock';
import { hidesPieces } from './modes';
import { gameTypeLabel } from './rulesets';

type Terms = Pick<Frame, 'mode' | 'rules' | 'clock' | 'rated' | 'customStart' | 'watch'>;

/** What someone should know before they take a seat, such as "Blind" and "5+3". */
export function termsOf(game: Terms): string[] {
  const terms = [
    gameTypeLabel(game),
    formatTimeControl(game.clock),
    game.rated && msg('Rated'),
    game.customStart && msg('Custom start'),
    isWatchedInFull(game) && msg('Spectators see all'),
  ];
  return terms.filter((term) => typeof term === 'string');
}

export function isWatchedInFull(game: Pick<Terms, 'mode' | 'watch'>): boolean {
  return game.watch === 'all' && hidesPieces(game);
}
