import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { glyph } from '../board/glyph';
import { PIECE_TYPES, TYPE_NAMES } from '../../core/chess/piece';
import { iconButton } from '../../platform/ui/icons';
import type { PhantomEditor } from './editor';
import './palette.css';

export function palette(editor: PhantomEditor): TemplateResult {
  const spares = PIECE_TYPES.map((type) => {
    const piece = { color: editor.color, type };
    return html`
      <span
        class="spare"
        role="img"
        aria-label=${msg(str`Phantom ${TYPE_NAMES[type]}`)}
        title=${msg(str`Drag onto the board, or press ${type.toUpperCase()} on a square`)}
        @pointerdown=${(press: PointerEvent) => editor.pressPalette(press, piece)}
      >
        ${glyph(piece)}
      </span>
    `;
  });
  const { store } = editor;
  const clearButton = store.canRestore
    ? iconButton('undo', msg('Bring the phantoms back'), () => store.restore())
    : iconButton('trash', msg('Clear all phantoms'), () => store.clear());
  return html`
    <div class="palette" role="group" aria-label=${msg('Phantoms')}>
      <span class="palette-label">${msg('Drag a guess')}</span>
      ${spares} ${clearButton}
    </div>
  `;
}
