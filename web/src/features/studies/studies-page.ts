import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { StudySummary } from '../../core/protocol/studies';
import { AsyncResource } from '../../platform/net/async-resource';
import { messageOf } from '../../platform/net/http';
import { deleteStudy, leaveStudy, listStudies, studyPgnUrl } from '../../platform/net/studies';
import { watch } from '../../platform/state/watch';
import { formatDay } from '../../platform/ui/dates';
import { LightElement } from '../../platform/ui/element';
import { icon, iconButton } from '../../platform/ui/icons';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import '../../widgets/game-list/list-page.css';
import { listRow } from '../../widgets/game-list/list-row';
import { tabs } from '../../widgets/game-list/tabs';

/** The studies that the player owns or has edited. */
@customElement('hb-studies-page')
export class StudiesPage extends LightElement {
  private readonly studies = new AsyncResource(listStudies);
  @state() private removing: { readonly id: string; readonly problem?: string } | null = null;
  @state() private removed: readonly string[] = [];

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
    const studies = value.filter(({ id }) => !this.removed.includes(id));
    if (studies.length === 0) {
      const advice = msg(
        'Open the review of a game, and choose “Share as a study” to go over it with others.',
      );
      const link = html`<a class="button primary" href="/games">${msg('My games')}</a>`;
      return message(msg('No studies yet'), advice, link);
    }
    return html`<ul class="game-list card" aria-label=${msg('Studies')}>
      ${studies.map((study) => (study.id === this.removing?.id ? this.confirmation(study) : this.row(study)))}
    </ul>`;
  }

  private row(study: StudySummary): TemplateResult {
    const { id, own, event, updatedAt } = study;
    const ask = () => (this.removing = { id });
    return listRow({
      href: `/studies/${id}`,
      side: 'study',
      title: titleOf(study),
      facts: [own ? msg('Yours') : msg('Shared with you'), event ?? '', formatDay(updatedAt)],
      end: html`<span class="game-row-actions">
        <a class="icon-button" href=${studyPgnUrl(id)} download title=${msg('Download PGN')}
          >${icon('download')}</a
        >
        ${own ? iconButton('trash', msg('Delete'), ask) : iconButton('close', msg('Leave'), ask)}
      </span>`,
    });
  }

  private confirmation(study: StudySummary): TemplateResult {
    const title = titleOf(study);
    const [question, answer] = study.own
      ? [msg(str`Delete the study of ${title}, for everyone?`), msg('Yes, delete')]
      : [msg(str`Leave the study of ${title}? What you added stays in it.`), msg('Yes, leave')];
    return html`<li class="game-row confirming">
      <p role="alert">${this.removing?.problem ?? question}</p>
      <button class="button" @click=${() => (this.removing = null)}>${msg('Keep')}</button>
      <button class="button danger" @click=${() => this.removeStudy(study)}>${answer}</button>
    </li>`;
  }

  private async removeStudy({ id, own }: StudySummary): Promise<void> {
    try {
      await (own ? deleteStudy : leaveStudy)(id);
      this.removed = [...this.removed, id];
    } catch (error) {
      this.removing = { id, problem: messageOf(error) };
    }
  }
}

function titleOf({ white, black }: StudySummary): string {
  return `${white ?? msg('White')} – ${black ?? msg('Black')}`;
}
