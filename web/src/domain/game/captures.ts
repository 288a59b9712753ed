import { msg, str } from '@lit/localize';
import { formatList } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import type { CaptureCounts } from '../../core/protocol/frames';

/** Each takes a count, and returns text such as "2 pawns". */
const COUNTED: Readonly<Record<Exclude<keyof CaptureCounts, 'k'>, (count: number) => string>> = {
  q: (count) => plural(count, { one: msg(str`${count} queen`), other: msg(str`${count} queens`) }),
  r: (count) => plural(count, { one: msg(str`${count} rook`), other: msg(str`${count} rooks`) }),
  b: (count) =>
    plural(count, { one: msg(str`${count} bishop`), other: msg(str`${count} bishops`) }),
  n: (count) =>
    plural(count, { one: msg(str`${count} knight`), other: msg(str`${count} knights`) }),
  p: (count) => plural(count, { one: msg(str`${count} pawn`), other: msg(str`${count} pawns`) }),
  piece: (count) =>
    plural(count, { one: msg(str`${count} piece`), other: msg(str`${count} pieces`) }),
  any: (count) => msg(str`${count} of unknown kind`),
};

/** Words for the captures whose type the rules keep back, such as "2 pieces". */
export function untypedCaptures({ piece, any }: CaptureCounts): string[] {
  return wordsFor({ piece, any });
}

/** Returns text such as "1 rook and 2 pawns". */
export function describeCaptures(taken: CaptureCounts): string {
  return formatList(wordsFor(taken)) || msg('nothing');
}

function wordsFor(taken: CaptureCounts): string[] {
  return Object.entries(COUNTED).flatMap(([type, words]) => {
    const count = taken[type as keyof CaptureCounts];
    return count ? words(count) : [];
  });
}
