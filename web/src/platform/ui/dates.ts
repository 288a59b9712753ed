const LOCAL_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** Formats an ISO 8601 timestamp as a date in the browser's own language and time zone. */
export function formatDay(timestamp: string): string {
  return LOCAL_DAY.format(new Date(timestamp));
}

// A PGN date has no time zone. Format it in UTC, or it would show as the day before in the
// Americas.
const WRITTEN_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

export function formatWrittenDay(moment: string): string {
  return WRITTEN_DAY.format(new Date(moment));
}
