import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import './move-entry.css';

/**
 * A field for typed moves. If `play` rejects the text, it stays in the field, selected. The
 * `problem` is shown right above it, where a phone's keyboard cannot hide it.
 */
export function moveEntry(play: (text: string) => boolean, problem = ''): TemplateResult {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.target as HTMLFormElement).elements[0] as HTMLInputElement;
    if (play(field.value)) field.value = '';
    else field.select();
  };
  return html`
    <form class="move-entry" @submit=${submit}>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      <input
        class="input"
        aria-label=${msg('Type a move')}
        placeholder=${msg('Type a move: e2e4 or Nf3')}
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        enterkeyhint="send"
      />
      <button class="button">${msg('Move', { id: 'send-typed-move' })}</button>
    </form>
  `;
}
