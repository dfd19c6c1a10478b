import type { FormLookup } from '../config/site.ts';
import type { Definition } from '../engine/form.ts';

/** A form that is archived, or needs a key or an invitation, is not named to anyone who asks. */
export function publicForms(catalogue: FormLookup): Definition[] {
  return catalogue.all().filter(({ access, handle }) => !access && catalogue.stateOf(handle) !== 'archived');
}
