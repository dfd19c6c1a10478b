import type { PageScript } from '../../page-script.ts';
import { followTouch } from './touch.ts';

/** Each first chooses the value under the resting thumb, so that a key that cannot move it still answers. */
const CHOOSING_KEYS = /^( |Arrow.+|Home|End|Page.+)$/;

interface Slider {
  track: HTMLElement;
  range: HTMLInputElement;
  /** It holds the answer. */
  select: HTMLSelectElement;
}

function paint({ track, range, select }: Slider): void {
  const { value } = select;
  const [min, max] = [Number(range.min), Number(range.max)];
  range.value = value || String((min + max) / 2);
  range.setAttribute('aria-valuetext', value ? select.selectedOptions[0]!.text : track.dataset.unanswered!);
  track.toggleAttribute('data-answered', !!value);
  track.style.setProperty('--_at', String((range.valueAsNumber - min) / (max - min)));
  track.querySelector('b')!.textContent = value;
  track.nextElementSibling?.toggleAttribute('hidden', !value);
}

/** The range takes over the dropdown's label, its focus and its state of error. */
function replaceDropdown({ track, range, select }: Slider): void {
  const hadFocus = select.matches(':focus') || (select.autofocus && document.activeElement === document.body);
  range.id ||= select.id;
  select.removeAttribute('id');
  range.ariaInvalid = select.ariaInvalid;
  new MutationObserver(() => (range.ariaInvalid = select.ariaInvalid)).observe(select, {
    attributeFilter: ['aria-invalid'],
  });
  select.hidden = true;
  track.hidden = false;
  if (hadFocus) range.focus();
}

function listen(slider: Slider): void {
  const { range, select } = slider;
  function choose(value = range.valueAsNumber): void {
    // The range rounds it to a point.
    range.valueAsNumber = value;
    if (select.value === range.value) return;
    select.value = range.value;
    select.dispatchEvent(new Event('input', { bubbles: true }));
  }
  const isTouched = followTouch(range, choose);

  range.addEventListener('input', (event) => {
    // The form hears of an answer from the dropdown.
    event.stopPropagation();
    if (isTouched()) paint(slider);
    else choose();
  });
  // A press on the resting thumb moves nothing, and so sends no `input`.
  range.addEventListener('click', () => isTouched() || choose());
  range.addEventListener('keydown', (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !CHOOSING_KEYS.test(event.key)) return;
    if (event.key === ' ') event.preventDefault();
    choose();
  });
  // The browser would pass a click on the question on to the range.
  range.labels![0]?.addEventListener('click', (event) => {
    event.preventDefault();
    range.focus();
  });
}

const sliders = new WeakMap<Element, Slider>();

function sliderOf(track: HTMLElement): Slider {
  let slider = sliders.get(track);
  if (!slider) {
    const select = track.parentElement!.querySelector('select')!;
    slider = { track, select, range: track.querySelector('input')! };
    sliders.set(track, slider);
    replaceDropdown(slider);
    listen(slider);
  }
  return slider;
}

export const script: PageScript = (live) => {
  live.onUpdate((changed) => {
    for (const part of changed?.values() ?? [live.root])
      for (const track of part.querySelectorAll<HTMLElement>('.aw-slider')) paint(sliderOf(track));
  });
};
