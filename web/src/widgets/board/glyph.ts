import { html, type TemplateResult } from 'lit';
import type { Piece } from '../../core/chess/piece';
import '@lichess-org/chessground/assets/chessground.cburnett.css';
import './glyph.css';

const COLOR_CLASSES = { w: 'white', b: 'black' };
const TYPE_CLASSES = { k: 'king', q: 'queen', r: 'rook', b: 'bishop', n: 'knight', p: 'pawn' };

/** A piece's picture, as wide as its parent. The markup is what chessground's piece set styles. */
export function glyph({ color, type }: Piece): TemplateResult {
  const classes = `${COLOR_CLASSES[color]} ${TYPE_CLASSES[type]}`;
  return html`<span class="glyph cg-wrap"><piece class=${classes}></piece></span>`;
}
