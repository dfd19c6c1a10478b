/** A day and a time in a person's language. It names its zone, which is the form's and may not be the reader's. */
export function longDate(instant: string, locale: string, timeZone = 'UTC'): string {
  return new Date(instant).toLocaleString(locale, {
    year: 'numeric',
    month: 'long',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    timeZoneName: 'short',
    timeZone,
  });
}
