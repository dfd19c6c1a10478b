import type { Field } from '../../engine/form.ts';
import type { TypeEntry } from '../traits.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    group: { fields: Field<T>[]; shuffle?: true };
  }
}

const files = { folder: 'group', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const group: TypeEntry<'group'> = { ...files, page: () => ({ style: 'groups' }) };
