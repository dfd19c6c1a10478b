const format = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const withZone = new Intl.DateTimeFormat(undefined, {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
});

for (const time of document.querySelectorAll('time')) {
  if (!time.dateTime.includes('T')) continue;
  time.title = time.textContent;
  time.textContent = ('zoned' in time.dataset ? withZone : format).format(new Date(time.dateTime));
}
