import type { Definition } from '../../engine/form.ts';

declare const isFormId: unique symbol;

/**
 * One workspace's use of a handle, for good. Every `form` column holds one, and every query takes one, so nothing
 * made in one workspace can be reached through another's form of the same name.
 */
export type FormId = string & { readonly [isFormId]: true };

export type FormName = Pick<Definition, 'workspace' | 'handle'>;

/** Neither a handle nor a workspace has a slash. */
export function handleIn(form: FormId): string {
  return form.slice(form.indexOf('/') + 1);
}
