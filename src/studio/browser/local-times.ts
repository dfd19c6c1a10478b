import { ownZone } from './zone.ts';

/** That of the page's filter, so that the days on the screen are those that it counts. */
const timeZone = document.body.dataset.zone ?? ownZone;

const withZone = new Intl.DateTimeFormat(undefined, {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
  timeZone,
});

const format =
  withZone.resolvedOptions().timeZone === ownZone
    ? new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })
    : withZone;

for (const time of document.querySelectorAll('time')) {
  if (!time.dateTime.includes('T')) continue;
  time.title = time.textContent;
  time.textContent = ('zoned' in time.dataset ? withZone : format).format(new Date(time.dateTime));
}
