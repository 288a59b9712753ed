import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import {
  describeDuration,
  isCorrespondence,
  parseTimeControl,
  writeTimeControl,
} from '../../domain/game/clock';
import { formatNumber } from '../../core/language/format';
import { LightElement } from '../../platform/ui/element';
import { segments } from '../../platform/ui/segments';
import { NO_CLOCK } from './setup';
import './clock-choice.css';

const PRESETS = ['3+2', '5+3', '10+5', '30+20'];
const DAYS = 'days';
const DAY_CHOICES = [1, 2, 3, 5, 7, 10, 14];
const FIRST_DAYS = '3d';
const OTHER = 'other';
const FIRST_OTHER = '15+10';
const FORMAT = msg('Type minutes + seconds a move, such as 7+2. Each can be up to 180.');

/**
 * A choice of common clocks, days for each move, and a field for any other clock. Unreadable text
 * keeps its form from being sent.
 *
 * @fires clock-change - With `NO_CLOCK`, or a time control such as `7+2` or `3d`.
 */
@customElement('hb-clock-choice')
export class ClockChoice extends LightElement {
  @property() clock = NO_CLOCK;
  /** Leaves out the choice of no clock. */
  @property({ type: Boolean }) required = false;
  /** What to say while there is no clock. */
  @property({ attribute: false }) untimedNote: TemplateResult | string = msg('Take your time.');
  /** The field's text, once it has been asked for. */
  @state() private typed: string | null = null;
  @query('input.input') private field!: HTMLInputElement | null;

  protected override render(): TemplateResult {
    const { text } = this;
    const choice = segments({
      name: 'clock',
      legend: msg('Clock'),
      options: [
        ...(this.required ? [] : ([[NO_CLOCK, msg('None', { id: 'no-clock' })]] as const)),
        ...PRESETS.map((preset) => [preset, preset] as const),
        [DAYS, msg('Days')],
        [OTHER, msg('Other', { id: 'other-clock' })],
      ],
      chosen: text !== null ? OTHER : this.hasDays ? DAYS : this.clock,
      choose: (clock) => this.choose(clock),
    });
    return html`${choice}
      <div class="clock-details">
        ${text !== null ? this.textField(text) : this.hasDays ? this.daysField() : nothing}
        <p class="muted" id="clock-note">${this.note()}</p>
      </div>`;
  }

  protected override updated(): void {
    this.field?.setCustomValidity(parseTimeControl(this.field.value) ? '' : FORMAT);
  }

  /** Null while a common clock is chosen. */
  private get text(): string | null {
    const isCommon = this.hasDays || [NO_CLOCK, ...PRESETS].includes(this.clock);
    return this.typed ?? (isCommon ? null : this.clock);
  }

  private get hasDays(): boolean {
    return isCorrespondence(parseTimeControl(this.clock));
  }

  private daysField(): TemplateResult {
    const chosen = parseInt(this.clock);
    const option = (days: number) =>
      html`<option value="${days}d" .selected=${days === chosen}>
        ${formatNumber(days, { style: 'unit', unit: 'day', unitDisplay: 'long' })}
      </option>`;
    return html`<select
      class="input"
      aria-label=${msg('Days a move')}
      aria-describedby="clock-note"
      @change=${({ target }: Event) => this.choose((target as HTMLSelectElement).value)}
    >
      ${[...new Set([...DAY_CHOICES, chosen])].sort((a, b) => a - b).map(option)}
    </select>`;
  }

  private textField(text: string): TemplateResult {
    return html`<input
      class="input"
      aria-label=${msg('Minutes + seconds a move')}
      aria-describedby="clock-note"
      aria-invalid=${!parseTimeControl(text)}
      autocomplete="off"
      .value=${text}
      @input=${({ target }: Event) => this.type((target as HTMLInputElement).value)}
    />`;
  }

  private note(): TemplateResult | string {
    const control = parseTimeControl(this.text ?? this.clock);
    if (!control) return this.text === null ? this.untimedNote : FORMAT;
    if (isCorrespondence(control)) return msg('For each move. You can leave and come back.');
    const [initial, increment] = [
      describeDuration(control.initial),
      describeDuration(control.increment),
    ];
    return control.increment
      ? msg(str`${initial} each, and ${increment} a move.`)
      : msg(str`${initial} each.`);
  }

  private choose(clock: string): void {
    this.typed = null;
    if (clock === OTHER) this.type(FIRST_OTHER);
    else this.emit('clock-change', clock === DAYS ? FIRST_DAYS : clock);
  }

  private type(text: string): void {
    this.typed = text;
    const control = parseTimeControl(text);
    if (control) this.emit('clock-change', writeTimeControl(control));
  }
}
