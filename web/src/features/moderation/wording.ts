import { msg, str } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { ModeratorAction, Person } from '../../core/protocol/moderation';

interface ActionWords {
  readonly label: string;
  /** How the record lists it. */
  readonly done: string;
  readonly effect: string;
}

export const ACTIONS: Readonly<Record<ModeratorAction, ActionWords>> = {
  ban: {
    label: msg('Ban'),
    done: msg('Banned'),
    effect: msg(
      'They are signed out, lose their unfinished games, and cannot sign in again. A report of cheating stays until its game is annulled, and all others are settled.',
    ),
  },
  unban: {
    label: msg('Lift the ban'),
    done: msg('Ban lifted'),
    effect: msg('They can sign in again.'),
  },
  rename: {
    label: msg('Rename'),
    done: msg('Renamed'),
    effect: msg('The name changes in their past games too. Leave it empty to have one made up.'),
  },
  reset_password: {
    label: msg('Reset password'),
    done: msg('Password link made'),
    effect: msg(
      'You get a link that works once, within a day. Whoever has it can take over the account, so be sure who is asking.',
    ),
  },
  grant: {
    label: msg('Make moderator'),
    done: msg('Made a moderator'),
    effect: msg('They can then do all that you can. Only the operator can undo this.'),
  },
  revoke: {
    label: msg('Remove moderator'),
    done: msg('No longer a moderator'),
    effect: msg('Only the operator can do this.'),
  },
  annul: {
    label: msg('Annul the game'),
    done: msg('Game annulled'),
    effect: msg(
      'Both players get their rating back, and the game leaves their score. This cannot be undone.',
    ),
  },
  delete_study: {
    label: msg('Delete the study'),
    done: msg('Study deleted'),
    effect: msg(
      'It is deleted for everyone, with all that was written in it. This cannot be undone.',
    ),
  },
  dismiss: {
    label: msg('Dismiss'),
    done: msg('Report dismissed'),
    effect: msg('The report is deleted, and nothing happens to the player.'),
  },
};

export function personLink({ name, username }: Person): TemplateResult {
  return username ? html`<a href="/players/${username}">${name}</a>` : html`${name}`;
}

export function standingOf({ username, banned, moderator }: Person): string {
  const kind = moderator ? msg('Site moderator') : username ? msg('Account') : msg('Guest');
  return banned ? msg(str`${kind}, banned`) : kind;
}
