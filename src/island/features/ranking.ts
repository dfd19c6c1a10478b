import { boxesOf, findAll } from '../controls.ts';
import type { Feature } from '../live-form.ts';

export const ranking: Feature = (live) => {
  // An option can take one place only.
  live.onUpdate((changed) => {
    for (const box of (changed ?? boxesOf(live.root)).values()) {
      if (!box.querySelector(':scope>.aw-place')) continue;
      const taken = findAll<HTMLSelectElement>(box, 'select').map((select) => select.value);
      for (const option of findAll<HTMLOptionElement>(box, 'option')) {
        option.disabled = !!option.value && !option.selected && taken.includes(option.value);
      }
    }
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
