/** Tells the server the viewer's zone, and keeps it in the address of a page that filters. */
export const ownZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const home = document.querySelector<HTMLAnchorElement>('a.brand');
if (home)
  document.cookie = `askwell-zone=${encodeURIComponent(ownZone)}; path=${home.pathname}; SameSite=Lax`;

const control = document.querySelector<HTMLInputElement>('#filter-timezone');
const address = new URL(location.href);
const isFaulty = !!document.querySelector('.notice.problem');
const zone = document.body.dataset.zone ?? (ownZone === 'UTC' ? undefined : ownZone);

if (control && zone && !isFaulty && !address.searchParams.get('timezone')) {
  address.searchParams.set('timezone', zone);
  control.defaultValue = zone;
  // On a first visit the server has counted days in UTC.
  const countsDays =
    ['from', 'to'].some((key) => address.searchParams.get(key)) || address.pathname.endsWith('/summary');
  if (!document.body.dataset.zone && countsDays) location.replace(address);
  else history.replaceState(history.state, '', address);
}
