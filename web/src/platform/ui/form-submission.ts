import type { ReactiveControllerHost } from 'lit';
import { messageOf } from '../net/http';

/** Returns a form field's text, trimmed unless 'as typed' is passed. */
export type FieldReader = (name: string, how?: 'as typed') => string;

/** Reads the fields as they are now. */
export function fieldsOf(form: HTMLFormElement): FieldReader {
  const fields = new FormData(form);
  return (name, how) => {
    const text = (fields.get(name) as string | null) ?? '';
    return how ? text : text.trim();
  };
}

/** Runs a form's request, ignores submits while it is busy, and keeps the last error message. */
export class FormSubmission {
  busy = false;
  problem = '';

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly send: (field: FieldReader) => Promise<void>,
  ) {}

  readonly submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (this.busy) return;
    const form = event.target as HTMLFormElement;
    const field = fieldsOf(form);
    this.show(true, '');
    try {
      await this.send(field);
      this.show(false, '');
    } catch (error) {
      this.show(false, messageOf(error));
      // A button that stays in view can be pressed far above the place of its error.
      await this.host.updateComplete;
      form.querySelector('[role=alert]')?.scrollIntoView({ block: 'nearest' });
    }
  };

  private show(busy: boolean, problem: string): void {
    this.busy = busy;
    this.problem = problem;
    this.host.requestUpdate();
  }
}
