const format = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

for (const time of document.querySelectorAll('time')) {
  if (!time.dateTime.includes('T')) continue;
  time.title = time.textContent;
  time.textContent = format.format(new Date(time.dateTime));
}
