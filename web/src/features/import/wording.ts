import { msg, str } from '@lit/localize';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import type { Imported } from '../../core/protocol/resources';
import type { ImportOptions } from '../../platform/net/imports';
import { NOBODY } from './import-options';

export function summaryOf({ games, added }: Imported): string {
  const known = new Set(games).size - added.length;
  if (added.length === 0) {
    if (known === 0) return msg('No game came in');
    return plural(known, {
      one: msg(str`No new game: ${formatNumber(known)} was already here`),
      other: msg(str`No new game: ${formatNumber(known)} were already here`),
    });
  }
  const fresh = added.length;
  const cameIn = plural(fresh, {
    one: msg(str`${formatNumber(fresh)} game came in`),
    other: msg(str`${formatNumber(fresh)} games came in`),
  });
  if (known === 0) return cameIn;
  return plural(known, {
    one: msg(str`${cameIn}, and ${formatNumber(known)} was already here`),
    other: msg(str`${cameIn}, and ${formatNumber(known)} were already here`),
  });
}

/** What did not go as the player asked, and what to do about it. */
export function adviceOn(imported: Imported, { side }: ImportOptions): string[] {
  const { problems, withoutSide, underOtherRules: twins } = imported;
  return [
    twins > 0 &&
      plural(twins, {
        one: msg(
          str`${formatNumber(twins)} game is here under other rules, and keeps them. To change them, delete it first.`,
        ),
        other: msg(
          str`${formatNumber(twins)} games are here under other rules, and keep them. To change them, delete the games first.`,
        ),
      }),
    withoutSide > 0 && noSide(withoutSide, side),
    problems.length > 0 && msg('Mend what is listed and import it again. No game comes in twice.'),
  ].filter((sentence) => sentence !== false);
}

function noSide(games: number, name: string): string {
  if (name === NOBODY) return msg('No side is set, because your name is missing above.');
  return plural(games, {
    one: msg(
      str`In ${formatNumber(games)} game, “${name}” fits neither player or both, so no side is set. Check the name above.`,
    ),
    other: msg(
      str`In ${formatNumber(games)} games, “${name}” fits neither player or both, so no side is set. Check the name above.`,
    ),
  });
}
