import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Game } from '../../../domain/tree/model/contract';
import { createStudy } from '../../../platform/net/studies';
import { router } from '../../../platform/router/router';
import { LightElement } from '../../../platform/ui/element';
import { FormSubmission } from '../../../platform/ui/form-submission';
import { exportedPgn } from '../model/exported-pgn';
import type { ReviewModel } from '../model/review-model';
import { studyNameField, studyNameOf } from './study-name';

/** Makes a study of a game tree, and goes to it. There is no `model` for a position or plain PGN. */
@customElement('hb-share-study')
export class ShareStudy extends LightElement {
  @property({ attribute: false }) game!: Game;
  @property({ attribute: false }) model?: ReviewModel;
  /** The study to copy, if the tree is one already. */
  @property({ attribute: false }) studyId?: string;

  private readonly sharing = new FormSubmission(this, async (field) => {
    const { game, model, studyId, whileConnected } = this;
    const source = studyId
      ? { study: studyId }
      : { game: model?.gameId, pgn: notesOf(game, model) };
    const address = await createStudy({ ...source, name: field('name') });
    if (whileConnected.aborted) return;
    router.go(address);
    // Stay busy while the next page loads, or a second press would make a second study.
    await new Promise((resolve) => whileConnected.addEventListener('abort', resolve));
  });

  protected override render(): TemplateResult {
    const { submit, busy, problem } = this.sharing;
    const [label, advice] = this.studyId
      ? [msg('Make a copy'), msg('A new study of your own, which begins as this one stands now.')]
      : [msg('With my notes'), msg('A new study with a copy of your variations and comments.')];
    return html`<form @submit=${submit}>
      ${this.studyId ? nothing : html`<p>${msg('Everyone with the link to a study sees it and can edit it, all at the same time.')}</p>`}
      ${studyNameField(studyNameOf(this.game))}
      <div class="choice">
        <button class="button primary" aria-disabled=${busy}>${label}</button>
        <p class="muted">${advice}</p>
      </div>
      ${this.model && !this.studyId ? withoutNotes(this.model) : nothing}
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    </form>`;
  }
}

/** The tree as it stands, unless it lacks moves of the game, as a program's notes may. */
function notesOf(game: Game, model?: ReviewModel): string {
  const lacksMoves = model && model.line.length <= model.record.moves.length;
  return lacksMoves ? exportedPgn(model.pgn, game.getNodes()) : game.getPgn();
}

function withoutNotes({ record, you }: ReviewModel): TemplateResult {
  const hasOpponent =
    record.source === 'network' && you && !record.seats.w?.bot && !record.seats.b?.bot;
  const [label, advice] = hasOpponent
    ? [
        msg('Go over it together'),
        msg('The study that your opponent reaches too, without your notes.'),
      ]
    : [msg('The game alone'), msg('Your notes stay private.')];
  return html`<div class="choice">
    <a class="button" href="/review/${record.id}/together">${label}</a>
    <p class="muted">${advice}</p>
  </div>`;
}
