import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Game } from '../../../domain/tree/model/contract';

/** A study's name is one of its tags, and so is shared and exported like any edit. */
const NAME_TAG = 'StudyName';
const MAX_NAME_LENGTH = 100;

export function studyNameOf(game: Game): string {
  return game.getRecord()[NAME_TAG.toLowerCase()]?.trim() ?? '';
}

export function studyNameField(current: string): TemplateResult {
  return html`<label class="field">
    <span class="small-heading">${msg('Name of the study')}</span>
    <input
      class="input"
      name="name"
      maxlength=${MAX_NAME_LENGTH}
      autocomplete="off"
      placeholder=${msg('Optional')}
      ?autofocus=${matchMedia('(pointer: fine)').matches}
      value=${current}
    />
  </label>`;
}

export function renameForm(game: Game, close: () => void): TemplateResult {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const name = new FormData(event.target as HTMLFormElement).get('name') as string;
    close();
    game.setTag(NAME_TAG, name.trim() || null);
  };
  return html`<form @submit=${submit}>
    ${studyNameField(studyNameOf(game))}
    <button class="button primary">${msg('Save')}</button>
  </form>`;
}
