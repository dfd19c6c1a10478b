import type { PageScript } from '../page-script.ts';

function makePickers(parent: ParentNode): void {
  for (const control of parent.querySelectorAll<HTMLInputElement>('[data-picker]')) {
    const { value, dataset } = control;
    control.type = dataset.picker!;
    // A picker drops what it cannot read, and the person must still see what they typed.
    if (value && !control.value) Object.assign(control, { type: 'text', value });
    else for (const bound of ['min', 'max'] as const) if (dataset[bound]) control[bound] = dataset[bound];
  }
  for (const { content } of parent.querySelectorAll('template')) makePickers(content);
}

/** Turns the text controls of dates and times into the browser's own. */
export const script: PageScript = ({ root }) => makePickers(root);
