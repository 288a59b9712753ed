import { msg, str } from '@lit/localize';

const COMMON_THEMES = new Map(
  Object.entries({
    advancedPawn: msg('Advanced pawn'),
    advantage: msg('Advantage'),
    attraction: msg('Attraction'),
    backRankMate: msg('Back rank mate'),
    clearance: msg('Clearance'),
    crushing: msg('Crushing'),
    defensiveMove: msg('Defensive move'),
    deflection: msg('Deflection'),
    discoveredAttack: msg('Discovered attack'),
    doubleCheck: msg('Double check'),
    endgame: msg('Endgame'),
    equality: msg('Equality'),
    exposedKing: msg('Exposed king'),
    fork: msg('Fork'),
    hangingPiece: msg('Hanging piece'),
    intermezzo: msg('Intermezzo'),
    kingsideAttack: msg('Kingside attack'),
    long: msg('Long', { id: 'theme-long' }),
    mate: msg('Mate', { id: 'theme-mate' }),
    middlegame: msg('Middlegame'),
    oneMove: msg('One move'),
    opening: msg('Opening', { id: 'theme-opening' }),
    pawnEndgame: msg('Pawn endgame'),
    pin: msg('Pin'),
    promotion: msg('Promotion', { id: 'theme-promotion' }),
    queensideAttack: msg('Queenside attack'),
    quietMove: msg('Quiet move'),
    rookEndgame: msg('Rook endgame'),
    sacrifice: msg('Sacrifice'),
    short: msg('Short', { id: 'theme-short' }),
    skewer: msg('Skewer'),
    smotheredMate: msg('Smothered mate'),
    trappedPiece: msg('Trapped piece'),
    veryLong: msg('Very long'),
    zugzwang: msg('Zugzwang'),
  }),
);

/** Names a theme that is spelled as on Lichess. A rare one stays in English, split into words. */
export function nameTheme(theme: string): string {
  const [, moves] = /^mateIn(\d+)$/.exec(theme) ?? [];
  if (moves) return msg(str`Mate in ${moves}`);
  const words = theme.replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`).trim();
  return COMMON_THEMES.get(theme) ?? words.charAt(0).toUpperCase() + words.slice(1);
}
