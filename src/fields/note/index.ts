import type { TypeEntry } from '../traits.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    /** The text is Markdown. */
    note: { text?: T };
  }
}

const files = { folder: 'note', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const note: TypeEntry<'note'> = files;
