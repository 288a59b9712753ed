const LOCAL_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** Formats an ISO 8601 timestamp as a date in the browser's own language and time zone. */
export function formatDay(timestamp: string): string {
  return LOCAL_DAY.format(new Date(timestamp));
}
