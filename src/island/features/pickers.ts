import { findAll } from '../controls.ts';
import type { Feature } from '../live-form.ts';

function makePickers(parent: ParentNode): void {
  for (const control of findAll<HTMLInputElement>(parent, '[data-picker]')) {
    const { value, dataset } = control;
    Object.assign(control, { type: dataset.picker, min: dataset.min ?? '', max: dataset.max ?? '' });
    // A picker drops what it cannot read, and the person must still see what they typed.
    if (value && !control.value) Object.assign(control, { type: 'text', value });
  }
  for (const { content } of findAll<HTMLTemplateElement>(parent, 'template')) makePickers(content);
}

/** Turns the text controls of dates and times into the browser's own. */
export const pickers: Feature = (live) => makePickers(live.root);
