import { customElement, property } from 'lit/decorators.js';
import { formatTime, secondsLeft, type ClockReading } from '../../domain/game/clock';
import { LightElement } from '../../platform/ui/element';

const TICK_MS = 100;
const LOW_SECONDS = 20;

/** Shows the time left, and counts down between frames. Has the attribute `low` near the end. */
@customElement('hb-countdown')
export class Countdown extends LightElement {
  @property({ attribute: false }) reading!: ClockReading;
  private tick?: ReturnType<typeof setTimeout>;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.tick);
  }

  protected override render(): string {
    return formatTime(this.seconds);
  }

  protected override updated(): void {
    this.toggleAttribute('low', this.seconds < LOW_SECONDS);
    clearTimeout(this.tick);
    if (this.reading.running && this.isConnected) {
      this.tick = setTimeout(() => this.requestUpdate(), TICK_MS);
    }
  }

  private get seconds(): number {
    return secondsLeft(this.reading, performance.now());
  }
}
