import { locale } from '../../core/language/language';

const LOCAL_DAY = new Intl.DateTimeFormat(locale().tag, { dateStyle: 'medium' });

/** Formats an ISO 8601 timestamp as a date in the page's language and the browser's time zone. */
export function formatDay(timestamp: string): string {
  return LOCAL_DAY.format(new Date(timestamp));
}

// A PGN date has no time zone. Format it in UTC, or it would show as the day before in the
// Americas.
const WRITTEN_DAY = new Intl.DateTimeFormat(locale().tag, { dateStyle: 'medium', timeZone: 'UTC' });

export function formatWrittenDay(moment: string): string {
  return WRITTEN_DAY.format(new Date(moment));
}

const LOCAL_MOMENT = new Intl.DateTimeFormat(locale().tag, {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: '2-digit',
});

export function formatMoment(timestamp: string): string {
  return LOCAL_MOMENT.format(new Date(timestamp));
}

const LOCAL_DAY_AND_TIME = new Intl.DateTimeFormat(locale().tag, {
  dateStyle: 'medium',
  timeStyle: 'short',
});

export function formatDayAndTime(timestamp: string): string {
  return LOCAL_DAY_AND_TIME.format(new Date(timestamp));
}
