import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { Frame, PlayerView } from '../../../core/protocol/frames';
import { hidesPieces, MODES } from '../../../domain/game/modes';
import { termsOf } from '../../../domain/game/terms';
import { identity } from '../../../platform/net/identity';
import { signInAddress } from '../../../platform/router/way-back';
import '../../../widgets/game-options/absence-rule';
import '../../../widgets/game-options/rules-link';
import '../../../widgets/inbox/challenge-answers';
import { invitationSummary } from './summary';

/** The card of a game whose free seat is kept: for its host, for that player, or for anyone else. */
export function challengeCard(
  gameId: string,
  frame: Frame,
  invited: PlayerView,
  onSeated: () => void,
): TemplateResult {
  const name = html`<bdi>${invited.name}</bdi>`;
  const host = html`<bdi>${(frame.seats.w ?? frame.seats.b)?.name}</bdi>`;
  if (frame.you) {
    return html`<div>
      <p class="small-heading">${invitationSummary(frame)}</p>
      <h2>${msg(html`You have challenged ${name}`)}</h2>
      <p class="muted">
        ${msg('It is in their inbox. You can leave this page: every page tells you when they answer.')}
      </p>
    </div>`;
  }
  if (!identity.username || invited.username !== identity.username) {
    return html`<div>
      <p class="small-heading">${termsOf(frame).join(' · ')}</p>
      <h2>${msg(html`${host} has challenged ${name}`)}</h2>
      <p class="muted">
        ${msg(html`The seat is kept for them. If that is you, <a href=${signInAddress()}>sign in</a>.`)}
      </p>
    </div>`;
  }
  return html`<div>
    <p class="small-heading">${invitationSummary(frame)}</p>
    <h2>${msg(html`${host} challenges you`)}</h2>
    <p class="muted">
      ${MODES[frame.mode].summary}
      ${hidesPieces(frame) ? html`<hb-rules-link .frame=${frame}></hb-rules-link>` : nothing}
    </p>
    <p class="muted"><hb-absence-rule .clock=${frame.clock}></hb-absence-rule></p>
    <hb-challenge-answers .gameId=${gameId} .onAccepted=${onSeated}></hb-challenge-answers>
  </div>`;
}
