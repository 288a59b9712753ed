// 1. e4 e5 2. d4 a6 3. dxe5

import { msg } from '@lit/localize';
import { ANY } from '../../../core/protocol/coach';
import type { Script } from './script';

const AFTER_E4 = { board: '8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR', ply: 2, lastMove: 'e2e4' };
const AFTER_D4 = { board: '8/8/8/8/3PP3/8/PPP2PPP/RNBQKBNR', ply: 4, lastMove: 'd2d4' };
const A_MOVE_EACH = [
  ['w', 'white_moved'],
  ['b', 'black_moved'],
] as const;

export const ASKING: Script = {
  title: msg('“Any?”'),
  summary: msg('One question stands for all your pawns’ tries, but a yes binds you.'),
  rules: 'berkeley',
  steps: [
    {
      title: msg('One question for all pawns'),
      text: msg(
        'Under Berkeley rules nobody tells you that a pawn can capture. Instead of trying each one, you may ask. Press “Any?”.',
      ),
      move: ANY,
      ...AFTER_E4,
      newAnnouncements: A_MOVE_EACH,
    },
    {
      title: msg('No'),
      text: msg(
        'So nothing stands on d5 or f5, and you may make any other move. Play your pawn from d2 to d4.',
      ),
      move: 'd2d4',
      ...AFTER_E4,
      newAnnouncements: [['w', 'no_any']],
    },
    {
      title: msg('Ask again'),
      text: msg('Your pawns now reach c5, d5, e5 and f5. Press “Any?” once more.'),
      move: ANY,
      ...AFTER_D4,
      newAnnouncements: A_MOVE_EACH,
    },
    {
      title: msg('Yes, so you must'),
      text: msg(
        'Now you have to capture with a pawn, and may go on trying until one works. Try d4 to e5.',
      ),
      move: 'd4e5',
      ...AFTER_D4,
      newAnnouncements: [['w', 'has_any']],
    },
    {
      title: msg('The price of asking'),
      text: msg(
        'Black hears the answer too, and a yes binds you. So do not ask when you need the turn for something else.',
      ),
      board: 'rnbqkbnr/1ppp1ppp/p7/4P3/4P3/8/PPP2PPP/RNBQKBNR',
      showsBothSides: true,
      ply: 5,
      lastMove: 'd4e5',
      captures: { byYou: { p: 1 }, byOpponent: {} },
      newAnnouncements: [['w', 'white_moved_captured', { square: 'e5' }]],
    },
  ],
};
