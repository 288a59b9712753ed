import { html, type TemplateResult } from 'lit';
import { pieceName, type Piece } from '../../core/chess/piece';
import '@lichess-org/chessground/assets/chessground.cburnett.css';
import './glyph.css';

/** A piece's picture, as wide as its parent. The markup is what chessground's piece set styles. */
export function glyph(piece: Piece): TemplateResult {
  return html`<span class="glyph cg-wrap"><piece class=${pieceName(piece)}></piece></span>`;
}
