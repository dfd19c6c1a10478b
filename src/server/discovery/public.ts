import type { Definition } from '../../engine/form.ts';

/** Whether a form may be named to anyone who asks. Every form is, while its handle is its key. */
export const isPublic: (definition: Definition) => boolean = () => true;
