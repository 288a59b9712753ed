// The reviewer's own phantoms against the truth. Like all code that knows them, it cannot send.

import { msg, str } from '@lit/localize';
import { html, nothing } from 'lit';
import { parsePlacement, type Placement } from '../../../core/chess/placement';
import type { Square } from '../../../core/chess/square';
import type { GameNode } from '../../../domain/tree/model/contract';
import { PhantomHistory } from '../../../widgets/phantoms/history';
import type { Scene } from '../../../widgets/viewer/scene';
import type { Coaching } from './coaching';

export function phantomsSwitch(coaching: Coaching): unknown {
  const { model, showsPhantoms, showPhantoms } = coaching;
  if (!model.you || !model.node || !historyOf(coaching).exists) return nothing;
  const { phantoms, right } = phantomsAt(coaching, model.node);
  const change = ({ target }: Event) => showPhantoms((target as HTMLInputElement).checked);
  const score =
    phantoms.size > 0
      ? msg(str`Right here: ${right.length} of ${phantoms.size}.`)
      : msg('You had placed none here.');
  return html`<div class="phantoms-switch">
    <label class="switch">
      <input type="checkbox" role="switch" .checked=${showsPhantoms} @change=${change} />
      ${msg('My phantoms against the truth')}
    </label>
    ${showsPhantoms ? html`<p aria-live="polite">${score}</p>` : nothing}
  </div>`;
}

/** Adds the phantoms, ringed in green where they were right and in red where not. */
export function withPhantoms(coaching: Coaching, scene: Scene, node: GameNode): Scene {
  const { phantoms, right } = phantomsAt(coaching, node);
  const rings = [...phantoms.keys()].map((from) => ({
    brush: right.includes(from) ? 'G' : 'R',
    from,
  }));
  return { ...scene, phantoms, strokes: [...scene.strokes, ...rings] };
}

function phantomsAt(
  coaching: Coaching,
  { ply, fen }: GameNode,
): { phantoms: Placement; right: Square[] } {
  const [board = ''] = fen.split(' ');
  const truth = parsePlacement(board);
  const phantoms = historyOf(coaching).at(ply, board, coaching.model.you ?? 'w');
  const right = [...phantoms].filter(([at, { type }]) => truth.get(at)?.type === type);
  return { phantoms, right: right.map(([at]) => at) };
}

function historyOf({ model, username }: Coaching): PhantomHistory {
  return new PhantomHistory(model.record.id, username);
}
