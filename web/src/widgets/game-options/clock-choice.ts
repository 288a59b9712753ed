import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { describeDuration, formatTimeControl, parseTimeControl } from '../../domain/game/clock';
import { LightElement } from '../../platform/ui/element';
import { segments } from '../../platform/ui/segments';
import { NO_CLOCK } from './setup';
import './clock-choice.css';

const PRESETS = ['3+2', '5+3', '10+5', '30+20'];
const OTHER = 'other';
const FIRST_OTHER = '15+10';
const FORMAT = msg('Type minutes + seconds a move, such as 7+2. Each can be up to 180.');

/**
 * A choice of common clocks, and a field for any other. Unreadable text keeps its form from being sent.
 *
 * @fires clock-change - With `NO_CLOCK`, or a time control such as `7+2`.
 */
@customElement('hb-clock-choice')
export class ClockChoice extends LightElement {
  @property() clock = NO_CLOCK;
  /** What to say while there is no clock. */
  @property({ attribute: false }) untimedNote: TemplateResult | string = msg('Take your time.');
  /** The field's text, once it has been asked for. */
  @state() private typed: string | null = null;
  @query('.input') private field!: HTMLInputElement | null;

  protected override render(): TemplateResult {
    const { text } = this;
    const choice = segments({
      name: 'clock',
      legend: msg('Clock'),
      options: [
        [NO_CLOCK, msg('None', { id: 'no-clock' })],
        ...PRESETS.map((preset) => [preset, preset] as const),
        [OTHER, msg('Other', { id: 'other-clock' })],
      ],
      chosen: text === null ? this.clock : OTHER,
      choose: (clock) => this.choose(clock),
    });
    return html`${choice}
      <div class="clock-details">
        ${text === null ? nothing : this.textField(text)}
        <p class="muted" id="clock-note">${this.note()}</p>
      </div>`;
  }

  protected override updated(): void {
    this.field?.setCustomValidity(parseTimeControl(this.field.value) ? '' : FORMAT);
  }

  /** Null while a common clock is chosen. */
  private get text(): string | null {
    return this.typed ?? ([NO_CLOCK, ...PRESETS].includes(this.clock) ? null : this.clock);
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
    else this.emit('clock-change', clock);
  }

  private type(text: string): void {
    this.typed = text;
    const control = parseTimeControl(text);
    if (control) this.emit('clock-change', formatTimeControl(control));
  }
}
