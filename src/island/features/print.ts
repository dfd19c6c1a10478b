import { findAll } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature } from '../live-form.ts';

/** Text that a box on paper might not hold. */
const LONG = /\n|.{25}/;

/** A box prints only what fits in it, so paper gets a copy of each long answer in its place. */
export const print: Feature = (live) => {
  const removeCopies = (): void => {
    for (const copy of findAll(live.root, '.aw-printed')) copy.remove();
  };
  live.onWindow('afterprint', removeCopies);
  live.onWindow('beforeprint', () => {
    removeCopies();
    for (const control of findAll<HTMLInputElement>(
      live.root,
      '.aw-field>:is(input,textarea):not([type=file])',
    ))
      if (LONG.test(control.value))
        control.before(element('p', { className: 'aw-printed', dir: 'auto' }, control.value));
  });
};
