import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { undo, type Failure, type Offer } from '../../platform/net/undo';
import { LightElement } from '../../platform/ui/element';
import { iconButton } from '../../platform/ui/icons';
import { Presses } from './presses';
import './undo-bar.css';

const OFFER_MS = 10_000;
/** While the pointer or the focus is on the bar, an offer lasts up to so many times as long. */
const MAX_PERIODS = 6;

/** Says what has just been removed, and offers it back. It outlasts a change of page. */
@customElement('hb-undo-bar')
export class UndoBar extends LightElement {
  private presses!: Presses;
  private offers: readonly Offer[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  override connectedCallback(): void {
    super.connectedCallback();
    const options = { signal: this.whileConnected };
    this.presses = new Presses(this, this.whileConnected);
    this.whileConnected.addEventListener('abort', undo.subscribe(this.follow));
    window.addEventListener('keydown', undoByKey, options);
    // A page out of sight may never run again, so what it has shown as done is done now.
    window.addEventListener('pagehide', finish, options);
    document.addEventListener('visibilitychange', () => document.hidden && finish(), options);
  }

  protected override render(): TemplateResult {
    const [offer, failure] = [undo.offers.at(-1), undo.failures.at(-1)];
    return html`<div aria-live="polite" @keydown=${ignoreHeldKey}>
      ${failure ? failureNotice(failure) : nothing} ${offer ? offerNotice(offer) : nothing}
    </div>`;
  }

  private readonly follow = (): void => {
    this.requestUpdate();
    const [before, now] = [this.offers, (this.offers = undo.offers)];
    if (before.at(-1) === now.at(-1)) return;
    this.presses.ignoreRepeat();
    this.endAfter(MAX_PERIODS);
    if (now.length > before.length && this.presses.wasByKeyboard) void this.focusUndo();
    if (now.length === 0 && this.matches(':focus-within')) void this.giveFocusBack();
  };

  private endAfter(periods: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (periods > 1 && this.matches(':hover, :focus-within')) this.endAfter(periods - 1);
      else finish();
    }, OFFER_MS);
  }

  private async focusUndo(): Promise<void> {
    await this.updateComplete;
    this.querySelector<HTMLElement>('[aria-keyshortcuts]')?.focus();
  }

  private async giveFocusBack(): Promise<void> {
    await this.updateComplete;
    this.presses.focusOrigin();
  }
}

function offerNotice({ notice }: Offer): TemplateResult {
  const finishOnEscape = (key: KeyboardEvent) => {
    if (key.key !== 'Escape') return;
    key.preventDefault();
    finish();
  };
  return html`<section aria-label=${msg('Undo')} @keydown=${finishOnEscape}>
    <p id="undo-notice">
      <span>${notice}</span>${undo.problem && html`<span class="problem">${undo.problem}</span>`}
    </p>
    <button
      class="button primary"
      aria-describedby="undo-notice"
      aria-keyshortcuts="Control+Z Meta+Z"
      @click=${() => undo.takeBack()}
    >
      ${msg('Undo')}
    </button>
    ${iconButton('close', msg('Dismiss'), finish)}
  </section>`;
}

function failureNotice({ offer: { notice }, cause }: Failure): TemplateResult {
  return html`<section role="alert">
    <p>
      <span>${msg(str`This did not go through: “${notice}”`)}</span>
      <span class="problem">${cause}</span>
    </p>
    <button class="button" @click=${() => undo.retryFailures()}>${msg('Try again')}</button>
    ${iconButton('close', msg('Dismiss'), () => undo.dismissFailures())}
  </section>`;
}

function finish(): void {
  void undo.finish();
}

function undoByKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, shiftKey, target } = event;
  if (key !== 'z' || !(ctrlKey || metaKey) || shiftKey || undo.offers.length === 0) return;
  // A text field has an undo of its own.
  if (target instanceof Element && target.matches(':read-write')) return;
  event.preventDefault();
  void undo.takeBack();
}

/** The Enter that removed something may still be down when the focus arrives here. */
function ignoreHeldKey(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter') event.preventDefault();
}
