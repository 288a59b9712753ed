import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import {
  MAX_REMARK_LENGTH,
  type ActOutcome,
  type SuspectGame,
} from '../../core/protocol/moderation';
import type { ArchiveRecord } from '../../core/protocol/review';
import { formatNumber } from '../../core/language/format';
import { plural } from '../../core/language/plural';
import { AsyncResource } from '../../platform/net/async-resource';
import { listSuspectGames, moderate } from '../../platform/net/moderation';
import { fetchRecord } from '../../platform/net/review';
import { watch } from '../../platform/state/watch';
import { modalDialog } from '../../platform/ui/dialog';
import { LightElement } from '../../platform/ui/element';
import { FormSubmission } from '../../platform/ui/form-submission';
import { gameName, gamesToAnnul } from './games-to-annul';
import type { Proposal } from './proposals';
import { ACTIONS } from './wording';
import '../../platform/ui/copyable';

/** Confirms an act and carries it out. It is open while rendered, and emits `acted` and `dismiss`. */
@customElement('hb-act-dialog')
export class ActDialog extends LightElement {
  @property({ attribute: false }) proposal!: Proposal;
  @state() private outcome?: ActOutcome;
  /** The games to annul along with a ban, once the moderator has changed the choice. */
  @state() private ticked?: ReadonlySet<string>;
  private game?: AsyncResource<ArchiveRecord>;
  private suspectGames?: AsyncResource<readonly SuspectGame[]>;
  private readonly dismiss = () => this.emit('dismiss');

  private readonly acting = new FormSubmission(this, async (field) => {
    if (!this.isReady) return;
    const { action, target, report } = this.proposal;
    const typed = { name: field('name') || null, note: field('note') };
    const outcome = await moderate({ action, target, report, annul: [...this.chosen], ...typed });
    this.emit('acted', outcome);
    if (outcome.changed && !outcome.resetPath) this.dismiss();
    else this.outcome = outcome;
  });

  constructor() {
    super();
    watch(this, () => this.game ?? this.suspectGames);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { action, target } = this.proposal;
    if (action === 'annul') this.game = new AsyncResource(() => fetchRecord(idIn(target)));
    if (action === 'ban') this.suspectGames = new AsyncResource(() => listSuspectGames(target));
  }

  protected override render(): TemplateResult {
    const { action, person } = this.proposal;
    const title = [ACTIONS[action].label, person?.name].filter(Boolean).join(': ');
    return modalDialog(title, this.outcome ? this.result(this.outcome) : this.form(), this.dismiss);
  }

  /** Nothing is confirmed unseen. A ban need not wait for games that fail to load. */
  private get isReady(): boolean {
    return this.game ? this.game.value !== undefined : !this.suspectGames?.loading;
  }

  private get chosen(): ReadonlySet<string> {
    const games = this.suspectGames?.value ?? [];
    const reported = games.filter(({ reportedFor }) => reportedFor.includes('cheating'));
    return this.ticked ?? new Set(reported.map(({ id }) => id));
  }

  private games(): unknown {
    const { game, suspectGames } = this;
    if (game?.value) return html`<p>${gameName(game.value)}</p>`;
    if (suspectGames?.value)
      return gamesToAnnul(suspectGames.value, this.chosen, (ids) => (this.ticked = ids));
    const { loading, problem } = game ?? suspectGames ?? {};
    if (problem) return html`<p class="problem" role="alert">${problem}</p>`;
    return loading ? html`<p class="muted">${msg('Looking…')}</p>` : nothing;
  }

  private form(): TemplateResult {
    const { action } = this.proposal;
    const { busy, problem, submit } = this.acting;
    const look = ['ban', 'annul', 'delete_study'].includes(action) ? 'danger' : 'primary';
    return html`
      <form @submit=${submit}>
        <p>${ACTIONS[action].effect}</p>
        ${action === 'annul' ? this.games() : nothing}
        ${action === 'rename' ? textField(msg('New name'), 'name', 20) : nothing}
        ${textField(msg('Reason, for the record'), 'note', MAX_REMARK_LENGTH)}
        ${action === 'ban' ? this.games() : nothing}
        <footer>
          <button class="button ${look}" aria-disabled=${busy || !this.isReady}>
            ${confirmLabel(this.chosen.size)}
          </button>
          ${problem && html`<p class="problem" role="alert">${problem}</p>`}
        </footer>
      </form>
    `;
  }

  private result({ resetPath }: ActOutcome): TemplateResult {
    const link = html`<hb-copyable
      .label=${msg('Send them this link')}
      .text=${location.origin + (resetPath ?? '')}
    ></hb-copyable>`;
    return html`
      ${resetPath ? link : html`<p role="status">${msg('That had been done already.')}</p>`}
      <button class="button primary" @click=${this.dismiss}>${msg('Done')}</button>
    `;
  }
}

function confirmLabel(games: number): string {
  if (games === 0) return msg('Confirm');
  return plural(games, {
    one: msg(str`Ban, and annul ${formatNumber(games)} game`),
    other: msg(str`Ban, and annul ${formatNumber(games)} games`),
  });
}

/** Returns the last part of an address, or an id as it is. */
function idIn(typed: string): string {
  return encodeURIComponent(typed.replace(/\/*([?#].*)?$/, '').replace(/.*\//, ''));
}

function textField(label: string, name: string, maxLength: number): TemplateResult {
  return html`
    <label class="field">
      <span class="small-heading">${label}</span>
      <input class="input" name=${name} maxlength=${maxLength} autocomplete="off" />
    </label>
  `;
}
