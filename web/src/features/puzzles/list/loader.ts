import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatNumber } from '../../../core/language/format';
import { plural } from '../../../core/language/plural';
import '../../../widgets/file-upload/file-drop';
import { report, type Report } from '../../../widgets/file-upload/report';
import { LightElement } from '../../../platform/ui/element';
import { loadPuzzles, type LoadResult } from '../csv/loading';
import { loadedPuzzles } from '../storage/stored-puzzles';

/** Loads puzzle files into browser storage, one at a time, and shows a report for each. */
@customElement('hb-puzzle-loader')
export class PuzzleLoader extends LightElement {
  @state() private reports: readonly Report[] = [];
  private work = Promise.resolve();

  protected override render(): TemplateResult {
    const most = formatNumber(loadedPuzzles.capacity);
    return html`
      <hb-file-drop
        heading=${msg('Drop a Lichess puzzle file here')}
        note=${msg(str`The CSV from database.lichess.org, packed or not. Up to ${most} puzzles are kept, on this device only.`)}
        @files-chosen=${this.enqueue}
      ></hb-file-drop>
      ${this.reports.map(report)}
    `;
  }

  private readonly enqueue = ({ detail: files }: CustomEvent<File[]>): void => {
    if (this.reports.every(({ progress }) => progress === undefined)) this.reports = [];
    for (const file of files) {
      const { name } = file;
      const place = this.reports.length;
      const show = (status: Omit<Report, 'name'>) => {
        this.reports = this.reports.map((old, index) =>
          index === place ? { name, ...status } : old,
        );
      };
      const showProgress = (result: LoadResult) =>
        show({ summary: summarise(result), progress: 'unknown' });
      this.reports = [...this.reports, { name, summary: msg('Reading…'), progress: 'unknown' }];
      this.work = this.work.then(async () => {
        show(finalReport(await loadPuzzles(file, loadedPuzzles, showProgress)));
        await this.updateComplete;
        this.lastElementChild?.scrollIntoView({ block: 'nearest' });
      });
    }
  };
}

function summarise({ added, known, bad }: LoadResult): string {
  const parts = [
    added > 0
      ? plural(added, {
          one: msg(str`${formatNumber(added)} puzzle added`),
          other: msg(str`${formatNumber(added)} puzzles added`),
        })
      : msg('Nothing added'),
    known > 0 && msg(str`${formatNumber(known)} here already`),
    bad > 0 &&
      plural(bad, {
        one: msg(str`${formatNumber(bad)} row left out`),
        other: msg(str`${formatNumber(bad)} rows left out`),
      }),
  ];
  return parts.filter(Boolean).join(' · ');
}

function finalReport(result: LoadResult): Omit<Report, 'name'> {
  const { problems, bad, stop } = result;
  const advice = [
    bad > problems.length && msg(str`Only the first ${problems.length} bad rows are listed.`),
    bad > 0 && msg('Mend what is listed and load it again. No puzzle comes in twice.'),
    stop,
  ];
  return {
    summary: summarise(result),
    problems: problems.map(({ line, cause }) => ({ place: msg(str`Line ${line}`), cause })),
    advice: advice.filter(Boolean).join(' '),
  };
}
