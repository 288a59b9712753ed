// A short game in which Black's moves are fixed: 1. e4 d5 2. exd5 Qxd5 3. Nc3 e5 4. Nxd5.

import { msg } from '@lit/localize';
import { STANDARD_BOARD } from '../../../core/chess/placement';
import type { Script } from './script';

const AFTER_E4 = { board: '8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR', ply: 2, lastMove: 'e2e4' };
const A_PAWN_EACH = { byYou: { p: 1 }, byOpponent: { p: 1 } };

const STEPS: Script['steps'] = [
  {
    title: msg('It is chess'),
    text: msg(
      'The pieces move as they always do. But you will see only your own, and so will your opponent.',
    ),
    buttonLabel: msg('Hide Black'),
    board: STANDARD_BOARD,
    showsBothSides: true,
    ply: 0,
  },
  {
    title: msg('Make a move'),
    text: msg(
      'The faint pieces are phantoms: your guesses, not Black’s position. Press your pawn on e2, then e4.',
    ),
    move: 'e2e4',
    board: '8/8/8/8/8/8/PPPPPPPP/RNBQKBNR',
    ply: 0,
  },
  {
    title: msg('Listen to the calls'),
    text: msg(
      '“Black moved” is all that you are told. Perhaps something has come within reach: try a capture on f5.',
    ),
    move: 'e4f5',
    ...AFTER_E4,
    newAnnouncements: [
      ['w', 'white_moved'],
      ['b', 'black_moved'],
    ],
  },
  {
    title: msg('Touch and move'),
    text: msg(
      'Nothing stands on f5, and Black heard you fail. You touched that pawn, so it must move. Try d5.',
    ),
    move: 'e4d5',
    ...AFTER_E4,
    touched: 'e4',
    newAnnouncements: [['w', 'illegal_move']],
  },
  {
    title: msg('Tally and phantoms'),
    text: msg(
      'The tally shows that you took a pawn and lost yours. Only the queen could have recaptured, so drag her phantom from d8 to d5.',
    ),
    buttonLabel: msg('Go on'),
    board: '8/8/8/8/8/8/PPPP1PPP/RNBQKBNR',
    ply: 4,
    captures: A_PAWN_EACH,
    newAnnouncements: [
      ['w', 'white_moved_captured'],
      ['b', 'black_moved_captured'],
    ],
  },
  {
    title: msg('Attack unseen'),
    text: msg(
      'Phantoms never leave your browser. Now bring your knight from b1 to c3, where Black cannot see it.',
    ),
    move: 'b1c3',
    board: '8/8/8/8/8/8/PPPP1PPP/RNBQKBNR',
    ply: 4,
    captures: A_PAWN_EACH,
  },
  {
    title: msg('Strike'),
    text: msg(
      'Black tried something illegal and then moved. Is the queen still there? Play your knight to d5.',
    ),
    move: 'c3d5',
    board: '8/8/8/8/8/2N5/PPPP1PPP/R1BQKBNR',
    ply: 6,
    lastMove: 'b1c3',
    captures: A_PAWN_EACH,
    newAnnouncements: [
      ['w', 'white_moved'],
      ['b', 'illegal_move'],
      ['b', 'black_moved'],
    ],
  },
  {
    title: msg('A queen!'),
    text: msg(
      'Every game ends with the board revealed. One more call to know: “won’t help you” means that the piece has no legal move, so pick another.',
    ),
    board: 'rnb1kbnr/ppp2ppp/8/3Np3/8/8/PPPP1PPP/R1BQKBNR',
    showsBothSides: true,
    ply: 7,
    lastMove: 'c3d5',
    captures: { byYou: { p: 1, q: 1 }, byOpponent: { p: 1 } },
    newAnnouncements: [['w', 'white_moved_captured']],
  },
];

export const BASICS: Script = {
  title: msg('Blind chess in two minutes'),
  summary: msg('Hidden pieces, the moderator’s calls, touch-move and phantoms.'),
  rules: 'table',
  hasPhantoms: true,
  steps: STEPS,
};
