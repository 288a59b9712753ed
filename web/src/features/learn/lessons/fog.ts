// 1. e4 f6 2. Qh5 a6 3. Qxe8

import { msg } from '@lit/localize';
import { STANDARD_BOARD } from '../../../core/chess/placement';
import type { Script } from './script';

const A_MOVE_EACH = [
  ['w', 'white_moved'],
  ['b', 'black_moved'],
] as const;

export const FOG: Script = {
  title: msg('Fog of War'),
  summary: msg('You see as far as you can move, and nobody calls a check.'),
  rules: 'fog',
  steps: [
    {
      title: msg('You see where you can move'),
      text: msg(
        'Everything else is in fog. Pieces with long lines see the most, so open some: play e2 to e4.',
      ),
      move: 'e2e4',
      board: STANDARD_BOARD,
      ply: 0,
    },
    {
      title: msg('Send out a scout'),
      text: msg('Your queen and bishop now see along their diagonals. Move the queen to h5.'),
      move: 'd1h5',
      board: 'rnbqkbnr/ppppp1pp/5p2/8/4P3/8/PPPP1PPP/RNBQKBNR',
      ply: 2,
      lastMove: 'e2e4',
      newAnnouncements: A_MOVE_EACH,
    },
    {
      title: msg('Nobody calls check'),
      text: msg(
        'You can see the king, but Black could not see your queen, and played on. In fog you win by taking the king. Take it.',
      ),
      move: 'h5e8',
      board: 'rnbqkbnr/1pppp1pp/p4p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR',
      ply: 4,
      lastMove: 'd1h5',
      newAnnouncements: A_MOVE_EACH,
    },
    {
      title: msg('It could be yours'),
      text: msg(
        'You are not warned either. Keep the lines to your own king closed, or keep them in sight.',
      ),
      board: 'rnbqQbnr/1pppp1pp/p4p2/8/4P3/8/PPPP1PPP/RNB1KBNR',
      showsBothSides: true,
      ply: 5,
      lastMove: 'h5e8',
      newAnnouncements: [
        ['w', 'white_moved'],
        ['w', 'white_captured_king'],
      ],
    },
  ],
};
