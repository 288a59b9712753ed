import { customElement, property } from 'lit/decorators.js';
import { formatTime, secondsLeft, type ClockReading } from '../../domain/game/clock';
import { LightElement } from '../../platform/ui/element';

const TICK_MS = 100;
const LOW_SECONDS = 20;

/**
 * Shows the time left, and counts down between frames. Has the attribute `low` near the end.
 *
 * @fires low-time - When it runs down to there, if `warns` is set.
 */
@customElement('hb-countdown')
export class Countdown extends LightElement {
  @property({ attribute: false }) reading!: ClockReading;
  @property({ type: Boolean }) warns = false;
  private hadTime = false;
  private tick?: ReturnType<typeof setTimeout>;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.tick);
  }

  protected override render(): string {
    return formatTime(this.seconds);
  }

  protected override updated(): void {
    const isLow = this.toggleAttribute('low', this.seconds < LOW_SECONDS);
    if (isLow && this.hadTime && this.warns && this.reading.running) this.emit('low-time');
    this.hadTime = !isLow;
    clearTimeout(this.tick);
    if (this.reading.running && this.isConnected) {
      this.tick = setTimeout(() => this.requestUpdate(), TICK_MS);
    }
  }

  private get seconds(): number {
    return secondsLeft(this.reading, performance.now());
  }
}
