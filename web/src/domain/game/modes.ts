import { msg } from '@lit/localize';
import type { Frame, Mode } from '../../core/protocol/frames';
import type { Variant } from '../../core/chess/variant';

export const MODES: Readonly<Record<Mode, { name: string; summary: string }>> = {
  blind: { name: msg('Blind'), summary: msg('You see only your own pieces, and hear the rest.') },
  fog: { name: msg('Fog of War'), summary: msg('You see where you can move. Take the king.') },
  vanilla: { name: msg('Standard'), summary: msg('Ordinary chess, with everything in view.') },
};

export const MODE_NAMES = Object.keys(MODES) as Mode[];

/** Whether the players cannot see all of the board while they play. */
export function hidesPieces({ mode }: { readonly mode: Mode }): boolean {
  return mode !== 'vanilla';
}

export function variantIn({ variant }: Pick<Frame, 'variant'>): Variant {
  return variant?.hasCheck === false ? 'fog' : 'chess';
}
