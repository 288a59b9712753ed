import type { Variant } from '../../../core/chess/variant';
import type { Game } from './contract';

export const FOG_TAG = 'Fog of War';

const FOG = /^\s*(fog([ _-]?of[ _-]?war)?|dark[ _-]?chess)\s*$/i;

export function variantNamed(tag = ''): Variant {
  return FOG.test(tag) ? 'fog' : 'chess';
}

export function variantOf(game: Pick<Game, 'getRecord'> | null): Variant {
  return variantNamed(game?.getRecord().variant);
}
