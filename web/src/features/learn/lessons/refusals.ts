import { msg } from '@lit/localize';
import type { Script } from './script';

const BEFORE = { board: '8/8/8/8/8/8/5PPP/R5K1', ply: 0 };
const REFUSED = [['w', 'illegal_move']] as const;

export const REFUSALS: Script = {
  title: msg('Refusals'),
  summary: msg('A refused try costs no turn, and tells you where something stands.'),
  rules: 'wild16',
  steps: [
    {
      title: msg('Ask by trying'),
      text: msg(
        'If a try is illegal, you simply try again. So a try is also a question. Is the a-file open? Try your rook to a8.',
      ),
      move: 'a1a8',
      ...BEFORE,
    },
    {
      title: msg('Something is in the way'),
      text: msg(
        'Refused, so a piece stands somewhere from a2 to a7. It is still your turn. Try one square less: a7.',
      ),
      move: 'a1a7',
      ...BEFORE,
      failedTries: ['a1a8'],
      newAnnouncements: REFUSED,
    },
    {
      title: msg('From far to near'),
      text: msg(
        'Refused again. Go on like this, and the first try that is allowed lands on that piece. Try a6.',
      ),
      move: 'a1a6',
      ...BEFORE,
      failedTries: ['a1a8', 'a1a7'],
      newAnnouncements: REFUSED,
    },
    {
      title: msg('Found, and taken'),
      text: msg(
        'Mind two things. A capture tells Black where your rook is. And under Table rules, a piece that you try must move if it can.',
      ),
      board: '6k1/5ppp/R7/8/8/8/5PPP/6K1',
      showsBothSides: true,
      ply: 1,
      lastMove: 'a1a6',
      captures: { byYou: { n: 1 }, byOpponent: {} },
      newAnnouncements: [['w', 'white_moved_captured', { square: 'a6', taken: 'piece' }]],
    },
  ],
};
