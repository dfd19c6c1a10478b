import type { Answers } from './forms.ts';

export interface Screen {
  /** A `failure` is the browser's own page: no connection, or a post that it will not repeat unasked. */
  kind: 'form' | 'thanks' | 'elsewhere' | 'failure' | 'unknown';
  /** Still loading, sending or uploading. */
  isBusy: boolean;
  language: string;
  page: number;
  answers: Answers;
  /** The values of the buttons on show. */
  buttons: string[];
  problem: string;
}

/** Runs in the page. It reads only what is visible, and a choice by its label, as a person does. */
export function readScreen(scripts: boolean): Screen {
  const visible = <Found extends HTMLElement>(selector: string) =>
    [...document.querySelectorAll<Found>(selector)].filter((each) => each.checkVisibility());
  const language = document.documentElement.lang;

  function textOf(control: HTMLInputElement | HTMLSelectElement) {
    if (control instanceof HTMLSelectElement) return control.value && control.selectedOptions[0]!.text;
    if (control.type === 'file') return control.files![0]?.name ?? '';
    if (control.type === 'radio' || control.type === 'checkbox')
      return control.checked ? control.labels![0]!.innerText.trim() : '';
    if (control.name !== 'metres' || language !== 'pt') return control.value;
    return control.value.replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ','));
  }

  const texts: Record<string, string[]> = {};
  for (const control of visible<HTMLInputElement>('form input, form select'))
    (texts[control.name] ??= []).push(...[textOf(control)].filter(Boolean));
  // The field takes one file, so one that is newly chosen stands in for the one that is kept.
  if (visible<HTMLInputElement>('[type=file]')[0]?.files!.length) texts.cv!.length = 1;

  const kinds = { form: '.aw form', thanks: '.aw-thanks', elsewhere: '#elsewhere' } as const;
  const kind = (['form', 'thanks', 'elsewhere'] as const).find((each) => visible(kinds[each]).length);
  const awaited =
    '[data-askwell]:not(:defined) form, form [aria-disabled=true], .aw-files > :not(label, .aw-unseen)';
  return {
    kind: location.protocol === 'chrome-error:' ? 'failure' : (kind ?? 'unknown'),
    isBusy: document.readyState !== 'complete' || (scripts && visible(awaited).length > 0),
    language,
    page: Math.max(0, [...document.querySelectorAll('.aw-step')].indexOf(visible('.aw-step')[0]!)),
    answers: Object.fromEntries(Object.entries(texts).map(([name, all]) => [name, all.sort().join()])),
    buttons: visible<HTMLButtonElement>('form button').map((button) => button.value),
    problem: visible('.aw-summary')[0]?.innerText ?? '',
  };
}
