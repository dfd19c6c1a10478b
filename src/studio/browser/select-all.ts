function enhance(form: Element): void {
  const label = form.querySelector<HTMLElement>('.select-all')!;
  const all = label.querySelector('input')!;
  const boxes = [...form.querySelectorAll<HTMLInputElement>('input[name=id]')];

  function show(): void {
    const selected = boxes.filter((box) => box.checked).length;
    all.checked = selected === boxes.length;
    all.indeterminate = selected > 0 && !all.checked;
    form.querySelector('.selected')!.textContent = selected > 0 ? `${selected} selected` : '';
  }

  form.addEventListener('change', ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = all.checked;
    show();
  });
  // Going back restores the ticks without a change event.
  addEventListener('pageshow', show);
  label.hidden = false;
}

document.querySelectorAll('form.bulk').forEach(enhance);
