import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import '../../../widgets/file-upload/file-drop';
import { report, type Report } from '../../../widgets/file-upload/report';
import { count } from '../../../platform/ui/count';
import { LightElement } from '../../../platform/ui/element';
import { loadPuzzles, type LoadResult } from '../csv/loading';
import { loadedPuzzles } from '../storage/stored-puzzles';

/** Loads puzzle files into browser storage, one at a time, and shows a report for each. */
@customElement('hb-puzzle-loader')
export class PuzzleLoader extends LightElement {
  @state() private reports: readonly Report[] = [];
  private work = Promise.resolve();

  protected override render(): TemplateResult {
    const most = count(loadedPuzzles.capacity, 'puzzle');
    return html`
      <hb-file-drop
        heading="Drop a Lichess puzzle file here"
        note="The CSV from database.lichess.org, packed or not. Up to ${most} are kept, on this device only."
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
      this.reports = [...this.reports, { name, summary: 'Reading…', progress: 'unknown' }];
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
    added > 0 ? `${count(added, 'puzzle')} added` : 'Nothing added',
    known > 0 && `${known.toLocaleString('en')} here already`,
    bad > 0 && `${count(bad, 'row')} left out`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function finalReport(result: LoadResult): Omit<Report, 'name'> {
  const { problems, bad, stop } = result;
  const advice = [
    bad > problems.length && `Only the first ${problems.length} bad rows are listed.`,
    bad > 0 && 'Mend what is listed and load it again. No puzzle comes in twice.',
    stop,
  ];
  return {
    summary: summarise(result),
    problems: problems.map(({ line, cause }) => ({ place: `Line ${line}`, cause })),
    advice: advice.filter(Boolean).join(' '),
  };
}
