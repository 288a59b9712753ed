// 1. e4 d5 2. exd5 Qxd5 3. Nf3 e5 4. Nd4 a6 5. Nf3

import { msg } from '@lit/localize';
import type { Script } from './script';

const AFTER_E4 = { board: '8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR', ply: 2, lastMove: 'e2e4' };
const captures = { byYou: { p: 1 }, byOpponent: { p: 1 } };

export const PAWN_TRIES: Script = {
  title: msg('Pawn tries'),
  summary: msg('The moderator says when a pawn can capture: a chance for you, or a warning.'),
  rules: 'wild16',
  steps: [
    {
      title: msg('One of your pawns can capture'),
      text: msg(
        'You are not told which, or where. Only the pawn on e4 is near Black, so it is d5 or f5. Try f5.',
      ),
      move: 'e4f5',
      ...AFTER_E4,
      newAnnouncements: [
        ['w', 'white_moved'],
        ['b', 'black_moved'],
        ['w', 'pawn_tries', { count: 1 }],
      ],
    },
    {
      title: msg('Then it is the other'),
      text: msg('That cost you nothing, and now you know. Take on d5.'),
      move: 'e4d5',
      ...AFTER_E4,
      failedTries: ['e4f5'],
      newAnnouncements: [['w', 'illegal_move']],
    },
    {
      title: msg('Silence is news too'),
      text: msg(
        'Two moves later nothing is called, so no pawn can capture and none need try. Move your knight from f3 to d4.',
      ),
      move: 'f3d4',
      board: '8/8/8/8/8/5N2/PPPP1PPP/RNBQKB1R',
      ply: 6,
      lastMove: 'g1f3',
      captures,
      newAnnouncements: [
        ['w', 'white_moved_captured', { square: 'd5', taken: 'pawn' }],
        ['b', 'black_moved_captured', { square: 'd5', taken: 'pawn' }],
        ['w', 'white_moved'],
        ['b', 'black_moved'],
      ],
    },
    {
      title: msg('Hear the warning'),
      text: msg(
        'Black was told of a pawn capture just as your knight arrived. Black let it pass, but may not twice. Go back to f3.',
      ),
      move: 'd4f3',
      board: '8/8/8/8/3N4/8/PPPP1PPP/RNBQKB1R',
      ply: 8,
      lastMove: 'f3d4',
      captures,
      newAnnouncements: [
        ['w', 'white_moved'],
        ['b', 'pawn_tries', { count: 1 }],
        ['b', 'black_moved'],
      ],
    },
    {
      title: msg('A pawn on e5'),
      text: msg(
        'Your own pawn captures show you where Black’s pieces are. Black’s show you which of yours are in danger.',
      ),
      board: 'rnb1kbnr/1pp2ppp/p7/3qp3/8/5N2/PPPP1PPP/RNBQKB1R',
      showsBothSides: true,
      ply: 9,
      lastMove: 'd4f3',
      captures,
      newAnnouncements: [['w', 'white_moved']],
    },
  ],
};
