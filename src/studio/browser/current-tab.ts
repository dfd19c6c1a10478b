// On a phone the tabs scroll. `scrollIntoView` could move the page too, after Back or to a fragment.
const tab = document.querySelector('.tabs [aria-current]');

if (tab) {
  const { left, width } = tab.getBoundingClientRect();
  tab.closest('.tabs')!.scrollBy(left + (width - innerWidth) / 2, 0);
}
