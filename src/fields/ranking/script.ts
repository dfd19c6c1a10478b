import type { PageScript } from '../page-script.ts';

/** An option can take one place only. */
function disableTaken(box: Element): void {
  const taken = Array.from(box.querySelectorAll('select'), (select) => select.value);
  for (const option of box.querySelectorAll('option')) {
    option.disabled = !!option.value && !option.selected && taken.includes(option.value);
  }
}

export const script: PageScript = (live) => {
  live.onUpdate((changed) => {
    for (const box of changed?.values() ?? live.root.querySelectorAll('[data-field]'))
      if (box.querySelector(':scope>.aw-place')) disableTaken(box);
  });

  live.intents.move = (step, button) => {
    const row = button.parentElement!;
    const target = (step === '1' ? row.nextElementSibling : row.previousElementSibling)!;
    const [from, to] = [row.querySelector('select')!, target.querySelector('select')!];
    [from.value, to.value] = [to.value, from.value];
    live.update();
    // The focus follows the option, so that pressing again moves it on.
    (target.querySelector<HTMLElement>(`[value="move:${step}"]:enabled`) ?? to).focus();
  };
};
