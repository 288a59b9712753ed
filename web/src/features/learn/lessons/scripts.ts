import { ASKING } from './any';
import { BASICS } from './basics';
import { CHECKS } from './checks';
import { FOG } from './fog';
import { PAWN_TRIES } from './pawn-tries';
import { REFUSALS } from './refusals';

/** By the name in their address, in the order in which to take them. */
export const SCRIPTS = {
  basics: BASICS,
  refusals: REFUSALS,
  'pawn-tries': PAWN_TRIES,
  any: ASKING,
  checks: CHECKS,
  fog: FOG,
};

export type LessonName = keyof typeof SCRIPTS;
