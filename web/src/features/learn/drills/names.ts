import { msg } from '@lit/localize';

export const DEDUCTIONS = {
  king: {
    title: msg('Where can the king be?'),
    summary: msg('Follow a lone king through one call and one step.'),
  },
  refusal: {
    title: msg('What does that refusal prove?'),
    summary: msg('Find every square that would explain it, pins included.'),
  },
};

export const ENDINGS = {
  queen: { title: msg('Mate with a queen'), summary: msg('Quick, if you avoid stalemate.') },
  rook: { title: msg('Mate with a rook'), summary: msg('Keep it guarded, and shrink the box.') },
  two_rooks: { title: msg('Mate with two rooks'), summary: msg('Let each guard the other.') },
};
