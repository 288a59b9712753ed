import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { glyph } from '../../board/glyph';
import { COLOR_NAMES, type Color } from '../../../core/chess/piece';
import { shownName } from '../../../core/language/names';
import type { Callbacks, Header } from '../../../domain/tree/model/contract';
import { GameElement } from '../base/game-element';
import './player-header.css';

const POINTS: Partial<Record<string, Record<Color, string>>> = {
  '1-0': { w: '1', b: '0' },
  '0-1': { w: '0', b: '1' },
  '1/2-1/2': { w: '½', b: '½' },
};

/** The players, their ratings and the result, as the tags have them. */
@customElement('hb-player-header')
export class PlayerHeader extends GameElement {
  protected override handlers(): Callbacks {
    return { onHeader: this.redraw };
  }

  protected override render(): TemplateResult {
    const header = this.game?.getRecord() ?? {};
    return html`${player(header, 'w')}${player(header, 'b')}`;
  }
}

function player(header: Header, color: Color): TemplateResult {
  const side = COLOR_NAMES[color];
  const tag = (name: string) => (/^[?-]?$/.test(header[name] ?? '') ? undefined : header[name]);
  const nameTag = color === 'w' ? 'white' : 'black';
  const name = shownName(tag(nameTag) ?? side);
  return html`
    <p>
      <span class="king" role="img" aria-label=${side}>${glyph({ color, type: 'k' })}</span>
      <b title=${name}>${name}</b>
      <span class="rating">${tag(`${nameTag}elo`)}</span>
      <span class="points">${POINTS[header.result ?? '']?.[color]}</span>
    </p>
  `;
}
