/** Draws a question's comparisons and values when it is chosen. With no script, or if this fails, Add does. */
const condition = document.querySelector<HTMLFieldSetElement>('fieldset.condition');
let latest: AbortController | undefined;

async function redraw(fieldset: HTMLFieldSetElement, changed: HTMLSelectElement): Promise<void> {
  const place = fieldset.querySelector('.for-question')!;
  const isQuestion = changed.id === 'filter-question';
  // What is there belongs to the last question.
  if (isQuestion) place.replaceChildren();
  latest?.abort();
  latest = new AbortController();
  const fields = [...new FormData(fieldset.form!)].filter(([name]) => name.startsWith('c.')) as string[][];
  const response = await fetch(`${fieldset.dataset.menus}?${new URLSearchParams(fields).toString()}`, {
    signal: latest.signal,
  });
  const fresh = document.createElement('template');
  fresh.innerHTML = ((await response.json()) as { html: string }).html;
  if (isQuestion) {
    place.replaceChildren(fresh.content);
    return;
  }
  // The comparison keeps the focus, and a value that still suits it stays as it is being typed.
  const [old, value] = [place, fresh.content].map((parent) => parent.querySelector<HTMLElement>('.value'));
  const kindOf = (holder?: HTMLElement | null): string | undefined =>
    holder?.querySelector<HTMLInputElement>('input, select')?.type;
  if (value && kindOf(old) !== kindOf(value)) old?.replaceWith(value);
}

condition?.addEventListener('change', ({ target }) => {
  if (target instanceof HTMLSelectElement && ['filter-question', 'filter-comparison'].includes(target.id))
    redraw(condition, target).catch(() => undefined);
});

// Back may bring the page as it was left, with the next filter typed above this one's results.
const drawn = [...(condition?.querySelector('.for-question')?.childNodes ?? [])].map((node) =>
  node.cloneNode(true),
);
addEventListener('pageshow', ({ persisted }) => {
  if (!persisted || !condition) return;
  condition.querySelector('.for-question')!.replaceChildren(...drawn.map((node) => node.cloneNode(true)));
  condition.form!.reset();
});

// Enter sends an expression, which is rarely more than a line.
document.querySelector<HTMLTextAreaElement>('#filter-where')?.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  condition?.form?.requestSubmit();
});
