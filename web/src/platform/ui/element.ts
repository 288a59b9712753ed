import { LitElement } from 'lit';

/** Renders without a shadow root, so that the page's style sheets apply, chessground's included. */
export abstract class LightElement extends LitElement {
  private connection = new AbortController();

  /** Aborts when the element leaves the page. Pass it to listeners on `window`. */
  protected get whileConnected(): AbortSignal {
    return this.connection.signal;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection.abort();
    this.connection = new AbortController();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }
}
