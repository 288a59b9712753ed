// 1. d4 e6 2. c4 Bb4+ 3. Bd2 a6 4. Bxb4

import { msg } from '@lit/localize';
import type { Script } from './script';

const BLOCKED = { board: '8/8/8/8/2PP4/8/PP1BPPPP/RN1QKBNR', ply: 6, lastMove: 'c1d2' };

export const CHECKS: Script = {
  title: msg('The direction of a check'),
  summary: msg('A check is called with its line, and so gives the attacker away.'),
  rules: 'wild16',
  steps: [
    {
      title: msg('Check on the long diagonal'),
      text: msg(
        'That is the longer of the two diagonals through your king. The attacker is on a striped square. Block with your bishop on d2.',
      ),
      move: 'c1d2',
      board: '8/8/8/8/2PP4/8/PP2PPPP/RNBQKBNR',
      ply: 4,
      lastMove: 'c2c4',
      check: true,
      newAnnouncements: [
        ['w', 'white_moved'],
        ['b', 'black_moved'],
        ['w', 'white_in_check', { directions: ['long_diagonal'] }],
      ],
    },
    {
      title: msg('Remember the line'),
      text: msg(
        'The attacker may still be there, and your bishop looks straight at it. Try the far end first: a5.',
      ),
      move: 'd2a5',
      ...BLOCKED,
      newAnnouncements: [
        ['w', 'white_moved'],
        ['b', 'black_moved'],
      ],
    },
    {
      title: msg('It has not left'),
      text: msg('Refused, so something stands on c3 or b4. Try b4.'),
      move: 'd2b4',
      ...BLOCKED,
      failedTries: ['d2a5'],
      newAnnouncements: [['w', 'illegal_move']],
    },
    {
      title: msg('A bishop'),
      text: msg(
        'A check is also called on the rank, the file or the short diagonal, or from a knight. Your own checks give you away just the same.',
      ),
      board: 'rnbqk1nr/1ppp1ppp/p3p3/8/1BPP4/8/PP2PPPP/RN1QKBNR',
      showsBothSides: true,
      ply: 7,
      lastMove: 'd2b4',
      captures: { byYou: { b: 1 }, byOpponent: {} },
      newAnnouncements: [['w', 'white_moved_captured', { square: 'b4', taken: 'piece' }]],
    },
  ],
};
