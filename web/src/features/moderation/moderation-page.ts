import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { ActOutcome, Person, RecordedActs } from '../../core/protocol/moderation';
import { AsyncResource } from '../../platform/net/async-resource';
import { identity } from '../../platform/net/identity';
import { findPerson, listActs, listReports } from '../../platform/net/moderation';
import { signInAddress } from '../../platform/router/way-back';
import { watch } from '../../platform/state/watch';
import { LightElement } from '../../platform/ui/element';
import { message, retryButton } from '../../platform/ui/message';
import { setTitle } from '../../platform/ui/title';
import { actList } from './act-list';
import { aimedAt, proposalButtons, sanctionsFor, type Proposal } from './proposals';
import { reportList } from './report-list';
import { personLink, standingOf } from './wording';
import './act-dialog';
import './moderation.css';

const REFRESH_MS = 60_000;

@customElement('hb-moderation-page')
export class ModerationPage extends LightElement {
  @state() private proposal?: Proposal;
  @state() private person?: AsyncResource<Person>;
  @state() private acts?: AsyncResource<RecordedActs>;
  private readonly reports = identity.username ? new AsyncResource(listReports) : undefined;
  private readonly asked = new URLSearchParams(location.search).get('player') ?? '';
  private readonly propose = (proposal: Proposal) => (this.proposal = proposal);

  constructor() {
    super();
    watch(this, () => this.reports);
    watch(this, () => this.person);
    watch(this, () => this.acts);
    setTitle(msg('Moderation'));
  }

  protected override willUpdate(): void {
    // The reports have shown that the viewer is a site moderator.
    if (!this.reports?.value || this.acts) return;
    this.acts = new AsyncResource(withOlderActs);
    this.reports.refreshEvery(REFRESH_MS, this.whileConnected);
    if (this.asked) this.lookUp(this.asked);
  }

  protected override render(): TemplateResult {
    if (!this.reports) {
      const signIn = html`<a class="button primary" href=${signInAddress()}>${msg('Sign in')}</a>`;
      return message(msg('Moderation'), msg('That is for moderators.'), signIn);
    }
    const { value, problem, load } = this.reports;
    if (!value || !this.acts) {
      const retry = problem ? retryButton(() => void load()) : undefined;
      return message(msg('Moderation'), problem || msg('Looking…'), retry);
    }
    return html`
      <h1 tabindex="-1">${msg('Moderation')}</h1>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      <div>${reportList(value, this.propose)}</div>
      <div>
        ${this.playerSection()}
        ${this.addressSection('annul', msg('Game'), msg('Address of the game'), msg('Annul'))}
        ${this.addressSection('delete_study', msg('Study'), msg('Address of the study'), msg('Delete'))}
        ${actList(this.acts)}
      </div>
      ${this.proposal && this.dialog(this.proposal)}
    `;
  }

  private playerSection(): TemplateResult {
    const { value, problem } = this.person ?? {};
    const form = { label: msg('Username'), button: msg('Find'), initial: this.asked };
    return html`
      <section aria-label=${msg('Player')}>
        <h2 class="small-heading">${msg('Player')}</h2>
        <div class="card entry">
          ${oneFieldForm(form, (name) => this.lookUp(name))}
          ${problem && html`<p class="problem" role="alert">${problem}</p>`}
          ${value ? this.personCard(value) : nothing}
        </div>
      </section>
    `;
  }

  private personCard(person: Person): TemplateResult {
    const proposals = sanctionsFor(person);
    if (person.username && !person.moderator && !person.banned)
      proposals.push(aimedAt(person, 'reset_password'), aimedAt(person, 'grant'));
    return html`
      <div class="moderation-row">
        <h3>${personLink(person)}</h3>
        <span class="muted">${standingOf(person)}</span>
      </div>
      ${person.moderator ? html`<p class="muted">${msg('Only the operator can do that to a moderator.')}</p>` : proposalButtons(proposals, this.propose)}
    `;
  }

  private addressSection(
    action: Proposal['action'],
    title: string,
    label: string,
    button: string,
  ): TemplateResult {
    const propose = (target: string) => this.propose({ action, target });
    return html`
      <section aria-label=${title}>
        <h2 class="small-heading">${title}</h2>
        <div class="card entry">${oneFieldForm({ label, button }, propose)}</div>
      </section>
    `;
  }

  private dialog(proposal: Proposal): TemplateResult {
    return html`<hb-act-dialog
      .proposal=${proposal}
      @acted=${({ detail }: CustomEvent<ActOutcome>) => this.refresh(detail)}
      @dismiss=${() => this.closeDialog()}
    ></hb-act-dialog>`;
  }

  private async closeDialog(): Promise<void> {
    this.proposal = undefined;
    await this.updateComplete;
    // The button that opened it may be gone, with its report.
    this.querySelector('h1')?.focus({ preventScroll: true });
  }

  private lookUp(usernameOrId: string): void {
    this.person = new AsyncResource(() => findPerson(usernameOrId));
  }

  private refresh({ player }: ActOutcome): void {
    void this.reports?.load();
    this.acts = new AsyncResource(withOlderActs);
    if (player && player.id === this.person?.value?.id) this.lookUp(player.id);
  }
}

async function withOlderActs(shown?: RecordedActs): Promise<RecordedActs> {
  const { acts, next } = await listActs(shown?.next ?? '');
  return { acts: [...(shown?.acts ?? []), ...acts], next };
}

function oneFieldForm(
  { label, button, initial = '' }: { label: string; button: string; initial?: string },
  use: (typed: string) => void,
): TemplateResult {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = new FormData(event.target as HTMLFormElement).get('typed') as string;
    if (typed.trim()) use(typed.trim());
  };
  return html`
    <form class="moderation-row" @submit=${submit}>
      <input
        class="input"
        name="typed"
        aria-label=${label}
        placeholder=${label}
        value=${initial}
        required
        autocapitalize="off"
        autocomplete="off"
        spellcheck="false"
      />
      <button class="button">${button}</button>
    </form>
  `;
}
