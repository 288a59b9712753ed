import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Analysis } from '../../core/protocol/review';
import { joinStudy, type Study } from '../../domain/study/study';
import type { Game } from '../../domain/tree/model/contract';
import { messageOf, request, RequestError } from '../../platform/net/http';
import { identity } from '../../platform/net/identity';
import { wordRefusal } from '../../platform/net/refusals';
import { fetchAnalysis } from '../../platform/net/review';
import { fetchStudysGame } from '../../platform/net/studies';
import { router } from '../../platform/router/router';
import { watch } from '../../platform/state/watch';
import { modalDialog } from '../../platform/ui/dialog';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { studyNameOf } from './dialogs/study-name';
import { awaitRecord, loadReviewData } from './load';
import { AnalysisPoller } from './model/analysis-poller';
import { keepPlaceInAddress } from './place-in-address';
import { ReviewModel } from './model/review-model';
import './review';
import './study/people';
import { refusalsDialog } from './study/refusals';
import { storedEdits } from './study/stored-edits';
import { saveStatus, studyBar } from './study/study-bar';

/** A study of plain PGN has only its `game`. */
interface Loaded {
  readonly game: Game;
  readonly model?: ReviewModel;
  readonly progress?: AnalysisPoller<Analysis>;
}

/** A review whose tree is a study's. */
@customElement('hb-study-page')
export class StudyPage extends LightElement {
  @property() studyId = '';
  @state() private study?: Study;
  @state() private loaded?: Loaded;
  @state() private failure: unknown;
  @state() private showsPeople = false;
  private readonly path = router.path;

  constructor() {
    super();
    watch(this, () => this.study);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Study'));
    void this.open();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.study?.close();
  }

  protected override updated(): void {
    // The page stays on the screen while the next one loads.
    if (router.path !== this.path || !this.loaded) return;
    setTitle(studyNameOf(this.loaded.game) || msg('Study'));
  }

  protected override render(): TemplateResult {
    const { study, loaded } = this;
    const page =
      study && loaded && study.status !== 'ended' ? this.review(study, loaded) : this.placeholder();
    return html`${page}${study ? refusalsDialog(study) : nothing}`;
  }

  private review(study: Study, { game, model, progress }: Loaded): TemplateResult {
    const shared = {
      bar: studyBar(study, () => (this.showsPeople = true)),
      mayEdit: study.mayEdit,
      id: this.studyId,
      name: studyNameOf(game),
    };
    const people = html`<hb-study-people
      .studyId=${this.studyId}
      .study=${study}
    ></hb-study-people>`;
    return html`
      <hb-review
        .tree=${game}
        .model=${model}
        .progress=${progress}
        .study=${shared}
        .saveStatus=${saveStatus(study)}
      ></hb-review>
      ${this.showsPeople ? modalDialog(msg('People'), people, this.closePeople) : nothing}
    `;
  }

  private readonly closePeople = () => {
    // Close the dialog before removing it, so that focus returns to the button that opened it.
    this.querySelector('hb-study-people')?.closest('dialog')?.close();
    this.showsPeople = false;
  };

  private async open(): Promise<void> {
    const signal = this.whileConnected;
    this.study?.close();
    this.study = this.loaded = this.failure = undefined;
    try {
      // The request makes a guest of a visitor, and replaces a token that has expired.
      const token = await identity.withToken((token) =>
        request('/me', { token }).then(() => token),
      );
      signal.throwIfAborted();
      const { studyId: id } = this;
      const study = (this.study = joinStudy({ id, token, store: storedEdits(id) }));
      const game = await arrivalOf(study);
      this.loaded = { game, ...(study.gameId && (await this.loadGame(study, game))) };
    } catch (error) {
      this.failure = error;
    }
  }

  private async loadGame(study: Study, game: Game): Promise<Partial<Loaded>> {
    const signal = this.whileConnected;
    const findGame = () => fetchStudysGame(this.studyId);
    let model: ReviewModel;
    try {
      const data = await loadReviewData(await awaitRecord(await findGame()));
      model = new ReviewModel(game, data, findGame);
    } catch (error) {
      if (error instanceof RequestError && error.status === 404) return {};
      throw error;
    }
    signal.throwIfAborted();
    keepPlaceInAddress(model, this.path);
    study.follow();
    const analysis = () => model.ask(fetchAnalysis);
    return {
      model,
      progress: new AnalysisPoller<Analysis>(analysis, signal, (done) => model.receive(done)),
    };
  }

  private placeholder(): TemplateResult {
    const { study, failure } = this;
    if (study?.problem?.code === 'not_found') {
      const link = html`<a class="button primary" href="/studies">${msg('My studies')}</a>`;
      const advice = msg('It has been deleted, or the link is not complete.');
      return message(msg('There is no such study'), advice, link);
    }
    const problem = failure ? messageOf(failure) : study?.problem && wordRefusal(study.problem);
    if (!problem)
      return message(msg('Setting out the pieces…'), msg('The study appears in a moment.'));
    return message(
      msg('The study did not load'),
      problem,
      retryButton(() => void this.open()),
    );
  }
}

function arrivalOf(study: Study): Promise<Game> {
  return new Promise((resolve) => {
    const unsubscribe = study.subscribe(() => {
      if (study.status !== 'online' || !study.game) return;
      unsubscribe();
      resolve(study.game);
    });
  });
}
