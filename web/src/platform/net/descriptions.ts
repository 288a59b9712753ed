// The server describes its bots and rulesets in English. These stand in for that in other languages.

import { msg } from '@lit/localize';
import { locale } from '../../core/language/language';

type Descriptions = Partial<Record<string, string>>;

export const OF_BOTS: Descriptions = {
  casual: msg('Plays by feel and hits back when you take a piece. A gentle first opponent.'),
  cadet: msg('Keen but forgetful. It attacks too soon, and often fails to take back.'),
  scout: msg('Keeps track of where your pieces may be, but takes chances. A fair fight.'),
  recon: msg('Guards its pieces and hunts down a king it cannot see, but sometimes misses a call.'),
  captain: msg('Seldom misses a call or a recapture. You will need a plan.'),
  lookout: msg('Has only a hazy picture of your side, and likes to rush ahead.'),
  ranger: msg('Takes what it sees, and thinks little of what the fog may hide.'),
  tracker: msg('Follows your pieces into the fog, but takes too many risks.'),
  colonel: msg('Makes no careless mistakes, but plans only one move at a time.'),
  general: msg('Keeps thousands of possible positions in mind, and plans for your reply.'),
  novice: msg('Stockfish at its most careless. It leaves pieces hanging, so look for them.'),
  club: msg('Stockfish with a short sight. It punishes blunders, and makes a few of its own.'),
  expert: msg('Stockfish with small lapses. You will need a plan and clean tactics.'),
  stockfish: msg('Full strength, with nothing held back. A draw is a triumph.'),
};

export const OF_RULESETS: Descriptions = {
  table: msg('A touched piece must move. You learn what was taken, but never where.'),
  berkeley: msg('Kriegspiel: hear where captures and checks are. You may ask “Any?”.'),
  wild16: msg('Kriegspiel: your failed tries are private, and pawn captures are counted.'),
  berkeley_plain: msg('Berkeley without “Any?”: nothing is said about pawn captures.'),
  cincinnati: msg('You hear whether a pawn can capture, and whether a pawn or a piece fell.'),
  english: msg('After a yes to “Any?” you owe only one pawn try. En passant is called.'),
  rand: msg('The pawns that can capture are named, promotion is called, and stalemate loses.'),
};

export function described<T extends { id: string; description: string }>(
  served: readonly T[],
  descriptions: Descriptions,
): readonly T[] {
  if (locale().language === 'en') return served;
  return served.map((each) => ({
    ...each,
    description: descriptions[each.id] ?? each.description,
  }));
}
