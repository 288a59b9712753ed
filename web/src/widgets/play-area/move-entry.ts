import { html, type TemplateResult } from 'lit';
import './move-entry.css';

/** A field for typed moves. If `play` rejects the text, it stays in the field, selected. */
export function moveEntry(play: (text: string) => boolean): TemplateResult {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.target as HTMLFormElement).elements[0] as HTMLInputElement;
    if (play(field.value)) field.value = '';
    else field.select();
  };
  return html`
    <form class="move-entry" @submit=${submit}>
      <input
        class="input"
        aria-label="Type a move"
        placeholder="Type a move: e2e4 or Nf3"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        enterkeyhint="send"
      />
      <button class="button">Move</button>
    </form>
  `;
}
