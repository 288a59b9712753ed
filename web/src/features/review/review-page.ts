import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { messageOf, RequestError } from '../../platform/net/http';
import { fetchAnalysis } from '../../platform/net/review';
import { undo } from '../../platform/net/undo';
import type { Analysis } from '../../core/protocol/review';
import { router } from '../../platform/router/router';
import { watch } from '../../platform/state/watch';
import { hidesPieces } from '../../domain/game/modes';
import { UnreadableError } from '../../domain/tree/model/unreadable';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { isNotArchived, openReview, notesStoreFor, type Opened } from './load';
import { discardNotes, restoreNotes, type NotesSync } from './notes/notes-sync';
import { AnalysisPoller } from './model/analysis-poller';
import { keepPlaceInAddress } from './place-in-address';
import './review';

/** Loads a finished game for review, and saves the reviewer's edits. */
@customElement('hb-review-page')
export class ReviewPage extends LightElement {
  @property() gameId = '';
  @state() private opened?: Opened & { readonly progress: AnalysisPoller<Analysis> };
  @state() private failure: unknown;
  @state() private discardProblem = '';
  private isDiscarding = false;
  private readonly path = router.path;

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
    if (!opened) return this.placeholder();
    return html`<hb-review
      .tree=${opened.model.game}
      .model=${opened.model}
      .progress=${opened.progress}
      .saveStatus=${this.saving(opened.notesSync)}
    ></hb-review>`;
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
      const progress = new AnalysisPoller<Analysis>(
        () => fetchAnalysis(model.record.id),
        signal,
        (done) => model.receive(done),
      );
      if (model.you && hidesPieces(model.record) && !location.search) model.seeAs(model.you);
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
      <button class="link-button" @click=${this.discard}>${msg('Discard them')}</button>
      <span class="problem">${this.discardProblem}</span>`;
  }

  private readonly discard = async (): Promise<void> => {
    if (this.isDiscarding) return;
    this.isDiscarding = true;
    const [store, signal] = [notesStoreFor(this.gameId), this.whileConnected];
    try {
      const pgn = await (this.opened?.notesSync.discard() ?? discardNotes(store));
      const bringBack = async (notes: string) => {
        await this.opened?.notesSync.save();
        await restoreNotes(store, notes, this.opened?.model.pgn);
        await this.open();
      };
      if (pgn) undo.offer(msg('Your notes are discarded.'), () => bringBack(pgn), signal);
      this.discardProblem = '';
      await this.open();
    } catch (error) {
      this.discardProblem = messageOf(error);
    }
    this.isDiscarding = false;
  };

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
      const button = html`<button class="button" @click=${this.discard}>
        ${msg('Discard my notes')}
      </button>`;
      return message(
        msg('This game, or your notes on it, cannot be read'),
        this.discardProblem || failure.message,
        button,
      );
    }
    const retry = retryButton(() => void this.open());
    return message(msg('The review did not load'), messageOf(failure), retry);
  }
}
