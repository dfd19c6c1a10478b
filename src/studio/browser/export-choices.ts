/** Keeps the Export tab's address, links and heading true to its controls, which need no Apply. */

/** Proxies commonly refuse an address of over 8 KiB. */
const LONGEST_TICKS = 7500;
const TOO_MANY =
  'Too many columns are ticked for one address. Tick fewer, untick them all, or use npx askwell export --columns.';

function enhance(choices: HTMLElement, heading: HTMLElement, form: HTMLFormElement): void {
  const chooser = choices.querySelector('details')!;
  const boxes = [...chooser.querySelectorAll('input')];
  const options = [...choices.querySelectorAll<HTMLInputElement>('select, input:not([name=column])')];
  const tab = new URL(form.action).pathname;

  function withChoices(href: string): URL {
    const address = new URL(href);
    const sent = new FormData(form);
    const columns = (sent.getAll('column') as string[]).join(',');
    const pairs = options.map(({ name }) => [name, sent.get(name)] as [string, string | null]);
    for (const [name, value] of [...pairs, ['column', ''], ['columns', columns]] as const) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    return address;
  }

  function keep(): void {
    const ticked = boxes.filter((box) => box.checked);
    const isTooLong =
      String(new URLSearchParams(ticked.map(({ name, value }) => [name, value]))).length > LONGEST_TICKS;
    for (const box of boxes) box.setCustomValidity(isTooLong && box === ticked[0] ? TOO_MANY : '');
    if (isTooLong) return;
    for (const link of document.querySelectorAll<HTMLAnchorElement>('.filter-bar a'))
      if (link.pathname === tab) link.href = withChoices(link.href).href;
    // After a refusal the address is the download's, which a reload should ask for again as it was.
    if (location.pathname === tab) history.replaceState(history.state, '', withChoices(location.href));
  }

  choices.addEventListener('change', keep);
  chooser.addEventListener('invalid', () => (chooser.open = true), true);
  for (const button of chooser.querySelectorAll('button')) {
    button.parentElement!.hidden = false;
    button.addEventListener('click', () => {
      for (const box of boxes)
        box.checked = button.dataset.ticks === 'questions' && !box.closest('.export-facts');
      keep();
    });
  }
  // The counts were of the filter as it was drawn.
  form.addEventListener('input', () => {
    for (const each of [
      heading,
      ...document.querySelectorAll<HTMLElement>('.export-caution [data-uncounted]'),
    ])
      each.textContent = each.dataset.uncounted!;
    const sent = new FormData(form);
    for (const caution of document.querySelectorAll<HTMLElement>('.export-caution[data-filter]')) {
      const { filter, mixedBy } = caution.dataset;
      caution.hidden = !mixedBy!.split(',').includes((sent.get(filter!) ?? '') as string);
    }
  });
}

const [choices, heading] = ['#export-choices', '#export-total'].map((id) =>
  document.querySelector<HTMLElement>(id),
);
if (choices && heading) enhance(choices, heading, choices.querySelector('select')!.form!);

export {};
