import type { Mode } from '../../core/protocol/frames';

export const MODES: Readonly<Record<Mode, { name: string; summary: string }>> = {
  blind: { name: 'Blind', summary: 'You see only your own pieces, and hear the rest.' },
  vanilla: { name: 'Vanilla', summary: 'Ordinary chess, with everything in view.' },
  fog: { name: 'Fog of War', summary: 'You see the squares that your pieces can move to.' },
};
