import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { glyph } from '../board/glyph';
import { opposite, PIECE_TYPES, TYPE_NAMES, type Color } from '../../core/chess/piece';
import type { Frame, CaptureCounts } from '../../core/protocol/frames';
import { untypedCaptures } from '../../domain/game/captures';
import './tally.css';

export function tally({ you, captures, truth }: Frame): unknown {
  if (!you && !truth) return nothing;
  const own = you ?? 'w';
  return html`
    <dl class="tally">
      <div class="captured">
        <dt>${you ? msg("You've captured:") : msg('White captured:')}</dt>
        <dd>${counts(captures.byYou, opposite(own))}</dd>
      </div>
      <div class=${you ? 'lost' : 'captured'}>
        <dt>${you ? msg('Lost:') : msg('Black captured:')}</dt>
        <dd>${counts(captures.byOpponent, own)}</dd>
      </div>
    </dl>
  `;
}

function counts(taken: CaptureCounts, color: Color): TemplateResult[] | TemplateResult {
  const types = PIECE_TYPES.filter((type) => taken[type]);
  const ofUnknownType = untypedCaptures(taken).map(
    (words) => html`<span class="count unknown-type">${words}</span>`,
  );
  if (types.length + ofUnknownType.length === 0)
    return html`<span class="muted">${msg('nothing')}</span>`;
  const ofKnownType = types.map(
    (type) => html`
      <span class="count" role="img" aria-label="${taken[type]} × ${TYPE_NAMES[type]}">
        ${glyph({ color, type })}${taken[type]}
      </span>
    `,
  );
  return [...ofUnknownType, ...ofKnownType];
}
