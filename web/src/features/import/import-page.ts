import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import type { Imported } from '../../core/protocol/resources';
import { router } from '../../platform/router/router';
import { identity, perPlayer } from '../../platform/net/identity';
import { importPgn } from '../../platform/net/imports';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { setTitle } from '../../platform/ui/title';
import './import-options';
import type { ImportOptionsForm } from './import-options';
import './imported-games';
import { UploadQueue, MAX_UPLOAD_MIB, type Upload } from './upload-queue';
import '../../widgets/file-upload/file-drop';
import { report, type Report } from '../../widgets/file-upload/report';
import '../../widgets/game-list/list-page.css';
import './import-page.css';

// Kept outside the element, so that the results are still there after Back from a review.
const uploadQueue = perPlayer(() => new UploadQueue(identity.forThisPlayer(importPgn)));

@customElement('hb-import-page')
export class ImportPage extends LightElement {
  @query('hb-import-options') private optionsForm!: ImportOptionsForm;

  constructor() {
    super();
    watch(this, uploadQueue);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Import games'));
  }

  protected override render(): TemplateResult {
    const reports = uploadQueue().uploads.map((upload) =>
      report({ name: upload.name, ...this.statusOf(upload) }),
    );
    const games = uploadQueue().busy ? [] : uploadQueue().games;
    return html`
      <div class="list-page">
        <header>
          <h1>${msg('Import games')}</h1>
          <p>${msg('Bring games from anywhere, and see where they were won and lost.')}</p>
        </header>
        <hb-import-options></hb-import-options>
        <hb-file-drop
          heading=${msg('Drop PGN files here')}
          note=${msg(str`Also Kriegspiel from Darkboard, ICC or kriegspiel.org. Plain, zip, gzip or zstd. Up to ${MAX_UPLOAD_MIB} MiB and 5,000 games a file.`)}
          @files-chosen=${this.importFiles}
        ></hb-file-drop>
        <form @submit=${this.importText}>
          <label class="field">
            <span class="small-heading">${msg('Or paste PGN')}</span>
            <textarea
              class="input"
              name="pgn"
              required
              spellcheck="false"
              autocapitalize="off"
              placeholder="1. e4 e5 2. Nf3 Nc6 3. Bb5"
            ></textarea>
          </label>
          <button class="button primary">${msg('Import')}</button>
        </form>
        ${reports.length > 0 ? html`<div class="reports">${reports}</div>` : nothing}
        <hb-imported-games .ids=${games}></hb-imported-games>
      </div>
    `;
  }

  private statusOf(upload: Upload): Omit<Report, 'name'> {
    const { stage } = upload;
    switch (stage.is) {
      case 'waiting':
        return { summary: msg('Waiting'), progress: 0 };
      case 'sending':
        return stage.share < 1
          ? { summary: msg('Sending…'), progress: stage.share }
          : { summary: msg('Reading the games…'), progress: 'unknown' };
      case 'failed': {
        const advice = html`<span class="problem">${stage.cause}</span>
          ${stage.canRetry ? this.retryButton(upload) : nothing}`;
        return { summary: msg('Not imported'), advice };
      }
      case 'done': {
        const problems = stage.problems.map(({ game, line, message }) => ({
          place: msg(str`Game ${game}, line ${line}`),
          cause: message,
        }));
        return {
          summary: summaryOf(stage),
          problems,
          advice:
            problems.length > 0 &&
            html`${msg('Mend what is listed and import it again. No game comes in twice.')}
            ${this.retryButton(upload)}`,
        };
      }
    }
  }

  /** Sends the file again with the options as they are now, which may have been what it lacked. */
  private retryButton(upload: Upload): TemplateResult {
    const retry = () => {
      upload.options = this.optionsForm.options;
      return this.follow(uploadQueue().enqueue(upload));
    };
    return html`<button class="link-button" @click=${retry}>${msg('Try again')}</button>`;
  }

  private add(files: readonly Pick<Upload, 'name' | 'content'>[]): Promise<void> {
    const { options } = this.optionsForm;
    return this.follow(uploadQueue().add(files.map((file) => ({ ...file, options }))));
  }

  private readonly importFiles = ({ detail }: CustomEvent<File[]>): Promise<void> =>
    this.add(detail.map((file) => ({ name: file.name, content: file })));

  private readonly importText = (submit: SubmitEvent): Promise<void> => {
    submit.preventDefault();
    const text = new FormData(submit.target as HTMLFormElement).get('pgn') as string;
    return this.add([{ name: msg('Pasted text'), content: new Blob([text]) }]);
  };

  private async follow(work: Promise<void>): Promise<void> {
    await this.showReports();
    await work;
    if (!this.isConnected) return;
    const { onlyGame } = uploadQueue();
    if (onlyGame) router.go(`/review/${onlyGame}`);
    else await this.showReports();
  }

  private async showReports(): Promise<void> {
    await this.updateComplete;
    this.querySelector('.reports')?.scrollIntoView({ block: 'nearest' });
  }
}

function summaryOf({ games, added }: Imported): string {
  const known = new Set(games).size - added.length;
  if (added.length === 0) {
    if (known === 0) return msg('No game came in');
    return plural(known, {
      one: msg(str`No new game: ${formatNumber(known)} was already here`),
      other: msg(str`No new game: ${formatNumber(known)} were already here`),
    });
  }
  const fresh = added.length;
  const cameIn = plural(fresh, {
    one: msg(str`${formatNumber(fresh)} game came in`),
    other: msg(str`${formatNumber(fresh)} games came in`),
  });
  if (known === 0) return cameIn;
  return plural(known, {
    one: msg(str`${cameIn}, and ${formatNumber(known)} was already here`),
    other: msg(str`${cameIn}, and ${formatNumber(known)} were already here`),
  });
}
