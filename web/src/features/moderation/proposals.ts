import { html, type TemplateResult } from 'lit';
import type { ModeratorAction, NewAct, Person } from '../../core/protocol/moderation';
import { ACTIONS } from './wording';

/** An act that the site moderator has chosen, and has yet to confirm. */
export interface Proposal extends NewAct {
  readonly person?: Person;
}

export type Propose = (proposal: Proposal) => void;

export function aimedAt(person: Person, action: ModeratorAction): Proposal {
  return { action, target: person.id, person };
}

/** Only the operator acts on a site moderator. */
export function sanctionsFor(person: Person): Proposal[] {
  if (person.moderator) return [];
  return [aimedAt(person, person.banned ? 'unban' : 'ban'), aimedAt(person, 'rename')];
}

export function proposalButtons(proposals: readonly Proposal[], propose: Propose): TemplateResult {
  const buttons = proposals.map(
    (proposal) => html`
      <button class="button" type="button" @click=${() => propose(proposal)}>
        ${ACTIONS[proposal.action].label}
      </button>
    `,
  );
  return html`<div class="moderation-row">${buttons}</div>`;
}
