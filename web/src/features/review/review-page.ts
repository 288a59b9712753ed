import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf, RequestError } from '../../platform/net/http';
import { fetchAnalysis } from '../../platform/net/review';
import type { Analysis } from '../../core/protocol/review';
import { router } from '../../platform/router/router';
import { watch } from '../../platform/state/watch';
import { UnreadableError } from '../../domain/tree/model/unreadable';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { FormSubmission } from '../../platform/ui/form-submission';
import { setTitle } from '../../platform/ui/title';
import { modalDialog } from '../../platform/ui/dialog';
import { isNotArchived, openReview, notesStoreFor, type Opened } from './load';
import { discardNotes, type NotesSync } from './notes/notes-sync';
import { AnalysisPoller } from './model/analysis-poller';
import { keepPlaceInAddress } from './place-in-address';
import './review';

/** Loads a finished game for review, and saves the reviewer's edits. */
@customElement('hb-review-page')
export class ReviewPage extends LightElement {
  @property() gameId = '';
  @state() private opened?: Opened & { readonly progress: AnalysisPoller<Analysis> };
  @state() private failure: unknown;
  @state() private discarding = false;
  private readonly path = router.path;

  private readonly discard = new FormSubmission(this, async () => {
    await (this.opened?.notesSync.discard() ?? discardNotes(notesStoreFor(this.gameId)));
    this.discarding = false;
    await this.open();
  });

  constructor() {
    super();
    watch(this, () => this.opened?.notesSync);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Review'));
    const save = () => void this.opened?.notesSync.save();
    document.addEventListener('visibilitychange', save, { signal: this.whileConnected });
    window.addEventListener('online', save, { signal: this.whileConnected });
    void this.open();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.opened?.notesSync.close();
  }

  protected override render(): TemplateResult {
    const { opened } = this;
    const page = opened
      ? html`<hb-review
          .tree=${opened.model.game}
          .model=${opened.model}
          .progress=${opened.progress}
          .saveStatus=${this.saving(opened.notesSync)}
        ></hb-review>`
      : this.placeholder();
    return html`${page}${this.discarding ? this.confirmation() : nothing}`;
  }

  private async open(): Promise<void> {
    const signal = this.whileConnected;
    this.opened?.notesSync.close();
    this.opened = this.failure = undefined;
    try {
      const { model, notesSync } = await openReview(this.gameId);
      if (signal.aborted) {
        notesSync.close();
        return;
      }
      const progress = new AnalysisPoller(
        () => fetchAnalysis(model.record.id),
        signal,
        (done) => model.receive(done),
      );
      keepPlaceInAddress(model, this.path);
      this.opened = { model, notesSync, progress };
      const { w, b } = model.record.seats;
      setTitle(`${w?.name ?? msg('White')} – ${b?.name ?? msg('Black')}`);
    } catch (error) {
      this.failure = error;
    }
  }

  private saving({ state, problem }: NotesSync): unknown {
    if (state === 'untouched') return msg('Your edits are saved for you alone.');
    if (problem)
      return html`<span class="problem">${msg('Kept in this browser only.')} ${problem}</span>`;
    if (state === 'unsaved') return msg('Saving…');
    return html`${msg('Notes saved.')}
      <button class="link-button" @click=${() => (this.discarding = true)}>
        ${msg('Discard them')}
      </button>`;
  }

  private confirmation(): TemplateResult {
    const { submit, busy, problem } = this.discard;
    const form = html`
      <form @submit=${submit}>
        <p>${msg('Your variations, comments and arrows go for good. The game itself stays.')}</p>
        ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        <button class="button danger" ?disabled=${busy}>${msg('Yes, discard')}</button>
      </form>
    `;
    return modalDialog(msg('Discard your notes?'), form, () => (this.discarding = false));
  }

  private placeholder(): TemplateResult {
    const { failure } = this;
    if (!failure)
      return message(msg('Setting out the pieces…'), msg('The review appears in a moment.'));
    if (isNotArchived(failure)) {
      const link = html`<a class="button primary" href="/g/${this.gameId}"
        >${msg('To the game')}</a
      >`;
      return message(
        msg('Nothing to review yet'),
        msg('A game can be reviewed once it is over.'),
        link,
      );
    }
    if (failure instanceof RequestError && failure.status === 404) {
      const link = html`<a class="button primary" href="/games">${msg('My games')}</a>`;
      return message(msg('Nothing to review'), failure.message, link);
    }
    if (failure instanceof UnreadableError) {
      const ask = () => (this.discarding = true);
      const button = html`<button class="button" @click=${ask}>${msg('Discard my notes')}</button>`;
      return message(
        msg('This game, or your notes on it, cannot be read'),
        failure.message,
        button,
      );
    }
    const retry = retryButton(() => void this.open());
    return message(msg('The review did not load'), messageOf(failure), retry);
  }
}
