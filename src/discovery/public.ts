import type { Definition } from '../engine/form.ts';

/** Whether a form may be named to anyone who asks. */
export function isPublic(definition: Definition): boolean {
  return !definition.access;
}
