// The ways in which people write moves, results, positions and judgements. Each pattern is the
// source of a regular expression.

export const MOVE = String.raw`(?:[KQRBNPDTLSFACkqrbn♔-♟]?[a-h]?[1-8]?[-x:]?[a-h][1-8](?:=?[QRBN])?|[O0o]-[O0o](?:-[O0o])?)(?!\w)`;
export const MOVE_NUMBER = String.raw`\d{1,5} ?[.…][ \t.…*]{0,20}`;
/** `0-0` is left out, because it usually means castling. */
export const SCORE = String.raw`(?!0[-–]0)(?:1\/2|[½01])[-–](?:1\/2|[½01])`;
/** Looser than a real FEN, so that a faulty one is reported and not skipped. */
export const FEN =
  String.raw`(?<![\w/=])(?=[\w/]{0,80}[kK])(?:[pnbrqkPNBRQK\d]{1,9}/){5,9}\w{1,9}(?![\w/])` +
  String.raw`(?:_[wb]\b(?:_[-A-Za-z]{1,4}(?!\w)(?:_(?:-|[a-h][36])(?!\w)(?:_\d+_\d+\b)?)?)?)?`.replaceAll(
    '_',
    String.raw`[^\S\n]+`,
  );

const SPELLINGS = {
  1: '!',
  2: '?',
  3: '!! ‼',
  4: '?? ⁇',
  5: '!? ⁉',
  6: '?! ⁈',
  7: '□',
  10: '=',
  13: '∞ inf ~',
  14: '⩲ += +/=',
  15: '⩱ =+ =/+',
  16: '± +/-',
  17: '∓ -/+',
  18: '+-',
  19: '-+',
  20: '+--',
  21: '--+',
  22: '⊙ ⨀',
  26: '○',
  32: '⟳',
  36: '↑',
  40: '→',
  44: '=∞ =/∞ ∞= ∞/= =/~ ~/= ⯹',
  132: '⇆ ⇄',
  138: '⊕ ⨁',
  140: '∆ Δ △',
  141: '∇ ▽',
  142: '⌓ ≥ >=',
  143: '≤ <=',
  145: 'RR',
  146: 'N TN',
  239: '⇔ ⟺',
  240: '⇗',
  241: '⊞',
  242: '⟫',
  243: '⟪',
  244: '✕',
  245: '⊥',
};

const NAGS = new Map(
  Object.entries(SPELLINGS).flatMap(([nag, signs]) =>
    signs.split(' ').map((sign) => [sign, Number(nag)] as const),
  ),
);

export const SIGN = [...NAGS.keys()]
  .sort((a, b) => b.length - a.length)
  .map((sign) =>
    /^\w/.test(sign)
      ? String.raw`\b${sign}\b`
      : sign.replace(/[+?]/g, '\\$&').replaceAll('-', '[-–−]'),
  )
  .join('|');

/** Returns the number of a NAG that is written as `$18` or as a match of `SIGN`. */
export function nagOf(written: string): number {
  return NAGS.get(written.replace(/[–−]/g, '-')) ?? Number(written.slice(1));
}
