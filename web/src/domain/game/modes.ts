import { msg } from '@lit/localize';
import type { Mode } from '../../core/protocol/frames';

export const MODES: Readonly<Record<Mode, { name: string; summary: string }>> = {
  blind: { name: msg('Blind'), summary: msg('You see only your own pieces, and hear the rest.') },
  vanilla: { name: msg('Vanilla'), summary: msg('Ordinary chess, with everything in view.') },
  fog: {
    name: msg('Fog of War'),
    summary: msg('You see the squares that your pieces can move to.'),
  },
};
