// A game's rules in sentences, made from the switches that its frames carry.

import { msg } from '@lit/localize';
import type { Frame, Ruleset } from '../../core/protocol/frames';

const FAILED_TRIES: Record<Ruleset['failedTries'], string> = {
  heard: msg('Your opponent hears each failed try, without its squares.'),
  private: msg('Only you hear your failed tries.'),
  refused: msg('The moderator says only that a side has moved.'),
};

const CAPTURES_WITH_SQUARE: Record<Ruleset['tellsOfVictim'], string> = {
  nothing: msg('A capture comes with its square, but you are not told what you took.'),
  pawn_or_piece: msg('A capture comes with its square, and whether a pawn or a piece was taken.'),
  type: msg('A capture comes with its square.'),
};

const PAWN_CAPTURES: Record<Ruleset['pawnCaptures'], string | null> = {
  untold: null,
  on_asking: msg('Once a turn you may ask “Any?”: can a pawn of yours capture? If so, one must.'),
  whether: msg('When a pawn of yours can capture, your turn begins with that news.'),
  count: msg(
    'When your pawns can capture, your turn begins with how many ways. You need not take one.',
  ),
  squares: msg('When your pawns can capture, your turn begins with the squares that they are on.'),
};

export function rulePoints({ ruleset, variant }: Pick<Frame, 'ruleset' | 'variant'>): string[] {
  if (!ruleset || !variant) return [];
  return [
    ruleset.sight === 'reach' &&
      msg('You see your pieces, the squares that they can move to, and whatever stands there.'),
    !variant.hasCheck &&
      msg('There is no check. Nobody warns your king, and whoever takes the other one wins.'),
    tries(ruleset),
    FAILED_TRIES[ruleset.failedTries],
    nonsense(ruleset),
    captures(ruleset),
    ruleset.tellsOfVictim === 'type' && msg('The tally shows exactly what you have captured.'),
    ruleset.tellsCheckDirections &&
      msg(
        'A check comes with its direction: the rank, the file, the longer or shorter diagonal through the king, or a knight.',
      ),
    ruleset.oneTryFrees
      ? msg('Once a turn you may ask “Any?”: can a pawn of yours capture? If so, try one capture.')
      : PAWN_CAPTURES[ruleset.pawnCaptures],
    ruleset.tellsCaptureSquare && specialMoves(ruleset),
    variant.draws === 'move_limit' &&
      msg('Neither repetition nor the fifty-move rule draws. A game is drawn after 1,000 moves.'),
    variant.stalemateLoses && msg('A player who is stalemated loses.'),
  ].filter((point) => typeof point === 'string');
}

function tries({ touchMove, failedTries }: Ruleset): string | null {
  if (touchMove) return msg('Once you try a piece that has a legal move, that piece must move.');
  return failedTries === 'refused'
    ? null
    : msg('Try any moves you like until one is legal. Trying a piece does not commit you to it.');
}

function nonsense({ nonsense = [] }: Ruleset): string | null {
  if (nonsense.includes('check')) {
    return msg(
      'A try is called “nonsense” if you have made it in this turn, or a call of check or of pawn captures rules it out.',
    );
  }
  if (nonsense.includes('pawn_capture')) {
    return msg(
      'A try is called “nonsense” if you have made it in this turn, or a no to “Any?” rules it out.',
    );
  }
  return nonsense.includes('repeat')
    ? msg('A try is called “nonsense” if you have made it in this turn.')
    : null;
}

function captures({ tellsCapture, tellsCaptureSquare, tellsOfVictim }: Ruleset): string | null {
  if (tellsCaptureSquare) return CAPTURES_WITH_SQUARE[tellsOfVictim];
  return tellsCapture
    ? msg('Captures, checks, castling and promotions are called, but never where.')
    : null;
}

function specialMoves({ tellsEnPassant, tellsPromotion }: Ruleset): string {
  if (tellsEnPassant) return msg('En passant is called, but castling and promotion are not.');
  return tellsPromotion
    ? msg('Promotion is called, but castling and en passant are not.')
    : msg('Castling, promotion and en passant sound like any other move.');
}
