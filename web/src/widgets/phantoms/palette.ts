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
      <button
        class="spare"
        tabindex="-1"
        aria-pressed=${type === editor.selectedSpare}
        aria-label=${msg(str`Phantom ${TYPE_NAMES[type]}`)}
        title=${msg(str`Drag onto the board, or press ${type.toUpperCase()} on a square`)}
        @pointerdown=${(press: PointerEvent) => editor.pressPalette(press, piece)}
        @click=${() => editor.pickSpare(type)}
      >
        ${glyph(piece)}
      </button>
    `;
  });
  return html`
    <div class="palette" role="group" aria-label=${msg('Phantoms')}>
      <span class="palette-label">${msg('Drag a guess')}</span>
      ${spares} ${bin(editor)}
    </div>
  `;
}

function bin(editor: PhantomEditor): TemplateResult {
  const { store, selectedSquare } = editor;
  if (selectedSquare)
    return iconButton('close', msg('Remove this phantom'), () => editor.removeSelected());
  return store.canRestore
    ? iconButton('undo', msg('Bring the phantoms back'), () => store.restore())
    : iconButton('trash', msg('Clear all phantoms'), () => store.clear());
}
