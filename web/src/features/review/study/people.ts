import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formatNumber } from '../../../core/language/format';
import type { StudyPerson } from '../../../core/protocol/studies';
import type { Study } from '../../../domain/study/study';
import { identity } from '../../../platform/net/identity';
import { deleteStudy } from '../../../platform/net/studies';
import { undo } from '../../../platform/net/undo';
import { router } from '../../../platform/router/router';
import { watch } from '../../../platform/state/watch';
import '../../../platform/ui/copyable';
import { LightElement } from '../../../platform/ui/element';
import { FormSubmission } from '../../../platform/ui/form-submission';
import { icon } from '../../../platform/ui/icons';
import { nameField } from '../../../platform/ui/name-field';
import './study.css';

/** A study's link and people, with the owner's controls. */
@customElement('hb-study-people')
export class StudyPeople extends LightElement {
  @property() studyId = '';
  @property({ attribute: false }) study!: Study;
  private readonly naming = new FormSubmission(this, (field) =>
    identity.ensurePlayer(field('name')),
  );

  constructor() {
    super();
    watch(this, () => this.study);
  }

  protected override render(): TemplateResult {
    const { people, onlookers, isReadOnly } = this.study;
    const isOwner = people.some(({ you, owner }) => you && owner);
    return html`
      <hb-copyable
        label=${msg('Link to the study')}
        text="${location.origin}/studies/${this.studyId}"
      ></hb-copyable>
      <p class="muted">
        ${isReadOnly ? msg('Anyone with the link can look. Only the owner can edit.') : msg('Anyone with the link can look and edit.')}
      </p>
      <ul aria-label=${msg('People')}>
        ${people.map((person) => this.row(person, isOwner))}
      </ul>
      ${onlookers > 0 ? html`<p class="muted">${msg(str`Also watching: ${formatNumber(onlookers)}`)}</p>` : nothing}
      ${identity.username ? nothing : this.nameForm()} ${isOwner ? this.ownersControls() : nothing}
    `;
  }

  private row(person: StudyPerson, isOwner: boolean): TemplateResult {
    const { id, name, username, you, owner, present, barred } = person;
    const facts = [
      you && msg('you'),
      owner && msg('owner'),
      !username && msg('guest'),
      !present && msg('away'),
      barred && !isOwner && msg('cannot edit'),
    ].filter((fact) => fact !== false);
    const control = this.switchFor(msg('May edit'), !barred, (may) =>
      this.study.setBarred(id, !may),
    );
    return html`<li ?data-present=${present}>
      <span><b>${name}</b> <span class="muted">${facts.join(' · ')}</span></span>
      ${isOwner && !owner && !this.study.isReadOnly ? html`<span role="group" aria-label=${name}>${control}</span>` : nothing}
    </li>`;
  }

  private nameForm(): TemplateResult {
    const { submit, busy, problem } = this.naming;
    return html`<form class="study-name" @submit=${submit}>
      ${nameField(identity.name)}
      <button class="button" aria-disabled=${busy}>${msg('Save')}</button>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    </form>`;
  }

  private ownersControls(): TemplateResult {
    const { study, studyId } = this;
    const remove = () => {
      undo.postpone(msg('The study is deleted, for everyone.'), studyId, () =>
        deleteStudy(studyId),
      );
      router.replace('/studies');
    };
    return html`
      ${this.switchFor(msg('Read-only for the others'), study.isReadOnly, (on) => study.setReadOnly(on))}
      <button class="button" @click=${remove}>${icon('trash')}${msg('Delete the study')}</button>
    `;
  }

  /** It shows what the server has, and so moves only once that has answered. */
  private switchFor(label: string, isOn: boolean, set: (on: boolean) => void): TemplateResult {
    const press = (click: Event) => {
      click.preventDefault();
      set(!isOn);
    };
    return html`<label class="switch">
      <input
        type="checkbox"
        role="switch"
        .checked=${isOn}
        ?disabled=${this.study.status !== 'online'}
        @click=${press}
      />${label}
    </label>`;
  }
}
