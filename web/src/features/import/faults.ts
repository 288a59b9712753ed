import { msg, str } from '@lit/localize';
import { locale } from '../../core/language/language';
import { reword, type Sentences } from '../../platform/net/sentences';

const FAULTS: Sentences = {
  'The move {} is illegal in a game from the FEN on line {}.': (move, line) =>
    msg(str`The move ${move} is illegal in a game from the FEN on line ${line}.`),
  'The move {} is illegal.': (move) => msg(str`The move ${move} is illegal.`),
  'The move {} is ambiguous{}.': (move) => msg(str`The move ${move} fits more than one piece.`),
  'The move number in {} does not fit': (move) =>
    msg(str`The move number in ${move} does not fit. Is a move missing or repeated?`),
  '{} is not a move in {} letters': (text) =>
    msg(str`${text} does not have the same piece letters as the other moves.`),
  'The piece letters could be': () =>
    msg('The piece letters fit several languages. Write them as K, Q, R, B and N.'),
  '{} is not a move, a result': (text) => msg(str`${text} is not a move, a result or a comment.`),
  '{} is not a tag of the form': (text) =>
    msg(str`${text} is not a tag of the form [Name "value"].`),
  '{} is not a NAG': (text) => msg(str`${text} is not a NAG: they end at 255.`),
  '{} looks like a move, but': (text) =>
    msg(str`${text} looks like a move, but is in text outside any game.`),
  '{} looks like a move, so': (text) =>
    msg(str`${text} looks like a move, so the game may begin there. Number its moves.`),
  'There is no chess game here': () =>
    msg('There is no chess game here. A PGN has moves like 1. e4 e5.'),
  'The game stops short': () => msg('The game stops short, with no result. Is the file cut off?'),
  'The Result tag says {}, but the moves end in {}.': (tagged, marker) =>
    msg(str`The Result tag says ${tagged}, but the moves end in ${marker}.`),
  'The game is longer than {} plies': (most) => msg(str`The game is longer than ${most} plies.`),
  'The game is longer than {} bytes': (most) => msg(str`The game is longer than ${most} bytes.`),
  'A saved game has at most {} bytes': (most) => msg(str`The game is longer than ${most} bytes.`),
  'A comment is not closed': () => msg('A comment is not closed.'),
  'A ; makes a comment of {}. Remove': (text) =>
    msg(
      str`A ; makes a comment of ${text}. Remove it if those moves were played, or else end the game with its result.`,
    ),
  'The variation from line {} is': (line) =>
    msg(str`The variation from line ${line} is not closed.`),
  'A variation opens before': () => msg('A variation opens before any move that it could replace.'),
  'Variations are nested more than {} deep': (most) =>
    msg(str`Variations are nested more than ${most} deep.`),
  'A ) closes': () => msg('A ) closes no variation.'),
  'A null move may stand': () =>
    msg('A null move may stand in a variation, but not in the main line.'),
  'A null move leaves': () => msg('A null move leaves the king in check.'),
  'A FEN stands among': () => msg('A FEN stands among the moves. Put it before them.'),
  'The game has another FEN on line {}.': (line) =>
    msg(str`The game has another FEN on line ${line}. Remove one.`),
  'The game may or may not begin': () =>
    msg('The game may or may not begin at this FEN. Write it as [FEN "…"], or remove it.'),
  'That position is not legal': () => msg('A game cannot begin from that position.'),
  'That FEN cannot be read': () => msg('A game cannot begin from that position.'),
  "The FEN's castling rights": () =>
    msg('The FEN’s castling rights fit only Chess960, which is not supported.'),
  '{} is not supported, only': () =>
    msg('Only standard chess, Kriegspiel and Fog of War are supported.'),
  "Chess.com's PGN4": () =>
    msg('Chess.com’s PGN4 can be read only from the usual starting position.'),
  'The file does not say which': () =>
    msg('The file does not say which Kriegspiel rules this game follows. Choose its rules.'),
  'The ruleset {} is not': (text) => msg(str`The ruleset ${text} is not supported.`),
  'Its {} or {} tag cannot': (rules, ending) =>
    msg(str`Its ${rules} or ${ending} tag cannot be read.`),
  'This saved Kriegspiel game': () => msg('This saved Kriegspiel game cannot be read.'),
  '{} cannot be read as a try': (text) => msg(str`${text} cannot be read as a try or a call.`),
  '{} is not a call such as': (text) => msg(str`${text} cannot be read as a try or a call.`),
  'The try {} is given as failed': (text) =>
    msg(str`The try ${text} is given as failed, but it is a legal move.`),
  'The try {} is {}.': (text) =>
    msg(str`The try ${text} fits none of the mover’s pieces, or more than one.`),
  'To {} the moderator would have said': (text) =>
    msg(str`Under these rules the moderator would have answered ${text} otherwise.`),
  'The file has the call {}, where': (text) =>
    msg(str`Under these rules the moderator would not have called ${text}.`),
  'The moderator would have refused': () =>
    msg('Under these rules the moderator would have refused this.'),
  'This is {}. Give the PGN': () =>
    msg('This kind of file cannot be read. Give the PGN as plain text, zip, gzip or zstd.'),
  'The file is not in {}.': (text) => msg(str`The file is not in ${text}.`),
  'The file is damaged': () => msg('The file is damaged or cut short.'),
  'The zip file cannot be opened': () => msg('The file is damaged or cut short.'),
  'This zip file or office': () =>
    msg('This zip file or office document holds no file named *.pgn or *.json.'),
  'A zip file may hold at most {} PGN': (most) =>
    msg(str`A zip file may hold at most ${most} PGN files.`),
  'This zip file needs a password': () => msg('This zip file needs a password. Unpack it first.'),
  'From here on, {} more games': (count) =>
    msg(str`From here on, ${count} more games could not be read.`),
};

/** Puts the server's reason for leaving a game out into the page's language. */
export function wordFault(served: string): string {
  if (locale().language === 'en') return served;
  return reword(served, FAULTS) ?? msg('This game cannot be read.');
}
