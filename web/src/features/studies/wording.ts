import { msg } from '@lit/localize';
import type { StudySummary } from '../../core/protocol/studies';
import { formatDayAndTime } from '../../platform/ui/dates';

/** The events that the server gives a game played here. They say nothing about a study. */
const USUAL_EVENTS = ['Blind chess', 'Casual game', 'Rated game'];

/** A study's name or else its players, with a number if an older study in the list has the same. */
export function titleOf(study: StudySummary, list: readonly StudySummary[]): string {
  const plainTitle = (each: StudySummary) => each.name ?? playersOf(each);
  const title = plainTitle(study);
  const namesakes = list
    .filter((each) => plainTitle(each) === title)
    .sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt) || (a.id < b.id ? -1 : 1));
  const place = namesakes.indexOf(study);
  return place > 0 ? `${title} (${place + 1})` : title;
}

export function factsOf(study: StudySummary): (string | false)[] {
  const { name, white, black, own, event, updatedAt } = study;
  return [
    name !== null && (white ?? black) !== null && playersOf(study),
    event !== null && !USUAL_EVENTS.includes(event) && event,
    own ? msg('Yours') : msg('Shared with you'),
    formatDayAndTime(updatedAt),
  ];
}

function playersOf({ white, black }: StudySummary): string {
  return `${white ?? msg('White')} – ${black ?? msg('Black')}`;
}
