import { msg } from '@lit/localize';
import type { HouseBot } from '../../core/protocol/resources';

const DESCRIPTIONS: Partial<Record<string, string>> = {
  casual: msg('Plays by feel and hits back when you take a piece. A gentle first opponent.'),
  scout: msg('Keeps track of where your pieces may be, but takes chances. A fair fight.'),
  recon: msg('Listens to every call, guards its pieces, and hunts down a king it cannot see.'),
  lookout: msg('Remembers what it has seen, clears the fog, and keeps its king under cover.'),
  novice: msg('Stockfish at its most careless. It leaves pieces hanging, so look for them.'),
  club: msg('Stockfish with a short sight. It punishes blunders, and makes a few of its own.'),
  expert: msg('Stockfish with small lapses. You will need a plan and clean tactics.'),
  stockfish: msg('Full strength, with nothing held back. A draw is a triumph.'),
};

/** The server describes its bots in English. One that is not listed here keeps that text. */
export function withOwnDescription(bot: HouseBot): HouseBot {
  return { ...bot, description: DESCRIPTIONS[bot.id] ?? bot.description };
}
