import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Frame } from '../../core/protocol/frames';
import { challengeCard } from './invitation/challenge';
import './invitation/guest';
import './invitation/host';
import './board-cover.css';

const SPECTATOR_NOTE = html`
  <div>
    <h2>${msg('You are listening in')}</h2>
    <p class="muted">
      ${msg("In this game the audience sees no pieces. Follow the moderator's calls: the whole board is revealed at the end.")}
    </p>
  </div>
`;

/** The card shown over the board: an invitation, or a note for spectators who see no piece. */
export function boardCover(gameId: string, frame: Frame, onSeated: () => void): unknown {
  const content = contentFor(gameId, frame, onSeated);
  return content
    ? html`<div class="board-cover" data-status=${frame.status}>
        <div class="card">${content}</div>
      </div>`
    : nothing;
}

function contentFor(gameId: string, frame: Frame, onSeated: () => void): TemplateResult | null {
  const { status, truth, you, invited } = frame;
  if (status === 'waiting') {
    if (invited) return challengeCard(gameId, frame, invited, onSeated);
    return you
      ? html`<hb-host-invitation .gameId=${gameId} .frame=${frame}></hb-host-invitation>`
      : html`<hb-guest-invitation
          .gameId=${gameId}
          .frame=${frame}
          .onSeated=${onSeated}
        ></hb-guest-invitation>`;
  }
  return status === 'active' && !truth && !you ? SPECTATOR_NOTE : null;
}
