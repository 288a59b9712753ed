import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { StudySummary } from '../../core/protocol/studies';
import { AsyncResource } from '../../platform/net/async-resource';
import { deleteStudy, leaveStudy, listStudies, studyPgnUrl } from '../../platform/net/studies';
import { undo, watchRemovals } from '../../platform/net/undo';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { icon, iconButton } from '../../platform/ui/icons';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import '../../widgets/game-list/list-page.css';
import { listRow } from '../../widgets/game-list/list-row';
import { tabs } from '../../widgets/game-list/tabs';
import { factsOf, titleOf } from './wording';

/** The studies that the player owns or has edited. */
@customElement('hb-studies-page')
export class StudiesPage extends LightElement {
  private readonly studies = new AsyncResource(listStudies);
  private readonly isGone = watchRemovals(this);

  constructor() {
    super();
    watch(this, () => this.studies);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    setTitle(msg('Studies'));
  }

  protected override render(): TemplateResult {
    return html`<div class="list-page">${tabs('/studies')}${this.list()}</div>`;
  }

  private list(): TemplateResult {
    const { value, problem, load } = this.studies;
    if (problem)
      return message(
        msg('Your studies did not load'),
        problem,
        retryButton(() => void load()),
      );
    if (!value) return message(msg('Fetching your studies…'), msg('They appear in a moment.'));
    const studies = value.filter(({ id }) => !this.isGone(id));
    if (studies.length === 0) {
      const advice = msg(
        'Open the review of a game, and choose “Share as a study” to go over it with others.',
      );
      const link = html`<a class="button primary" href="/games">${msg('My games')}</a>`;
      return message(msg('No studies yet'), advice, link);
    }
    return html`<ul class="game-list card" aria-label=${msg('Studies')}>
      ${studies.map((study) => this.row(study, titleOf(study, value)))}
    </ul>`;
  }

  private row(study: StudySummary, title: string): TemplateResult {
    const { id, own } = study;
    const remove = () =>
      undo.postpone(msg(str`Deleted for everyone: ${title}`), id, () => deleteStudy(id));
    const leave = () => undo.postpone(msg(str`You have left: ${title}`), id, () => leaveStudy(id));
    return listRow({
      href: `/studies/${id}`,
      side: 'study',
      title,
      facts: factsOf(study),
      end: html`<span class="game-row-actions">
        <a class="icon-button" href=${studyPgnUrl(id)} download title=${msg('Download PGN')}
          >${icon('download')}</a
        >
        ${own ? iconButton('trash', msg('Delete'), remove) : iconButton('close', msg('Leave'), leave)}
      </span>`,
    });
  }
}
