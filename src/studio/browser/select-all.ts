/** A list's ticks. They are kept by id with the page's entry in the history, so Back shows the same rows ticked, or none. */
interface Kept {
  ticked?: string[];
}

function enhance(form: Element): void {
  const label = form.querySelector<HTMLElement>('.select-all')!;
  const all = label.querySelector('input')!;
  const matching = form.querySelector<HTMLInputElement>('.select-matching input');
  const boxes = [...form.querySelectorAll<HTMLInputElement>('input[name=id]')];
  let lastClicked: HTMLInputElement | undefined;

  function tick(some: HTMLInputElement[], checked: boolean): void {
    for (const box of some) box.checked = checked;
  }

  function show(): void {
    const selected = boxes.filter((box) => box.checked).length;
    all.checked = selected === boxes.length;
    all.indeterminate = selected > 0 && !all.checked;
    if (matching && !all.checked) matching.checked = false;
    const words = matching?.checked ? `Selected ${matching.dataset.words!}` : `${selected} selected`;
    form.querySelector('.selected')!.textContent = selected > 0 ? words : '';
  }

  function keep(ticked: string[]): void {
    history.replaceState({ ...(history.state as object | null), ticked } satisfies Kept, '');
  }

  form.addEventListener('click', (event) => {
    const box = boxes.find((each) => each === event.target);
    if (!box) return;
    if (lastClicked && (event as MouseEvent).shiftKey) {
      const ends = [boxes.indexOf(lastClicked), boxes.indexOf(box)];
      tick(boxes.slice(Math.min(...ends), Math.max(...ends) + 1), box.checked);
    }
    lastClicked = box;
  });
  form.addEventListener('change', ({ target }) => {
    if (target === all || target === matching) tick(boxes, (target as HTMLInputElement).checked);
    show();
    // Fifty ticks would not be what "all that match" meant.
    keep(matching?.checked ? [] : boxes.filter((box) => box.checked).map(({ value }) => value));
  });

  const { ticked = [] } = (history.state ?? {}) as Kept;
  tick(matching?.checked ? boxes : boxes.filter(({ value }) => ticked.includes(value)), true);
  show();
  label.hidden = false;
}

document.querySelectorAll('form.bulk').forEach(enhance);
