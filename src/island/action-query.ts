import { find } from './controls.ts';
import type { LiveForm } from './live-form.ts';

/** Sets or removes one parameter of the address that the answers go to, by script or by a plain post. */
export function setInAction({ root, data }: LiveForm, name: string, value?: string): void {
  const rest = data.action.replace(new RegExp(`([?&])${name}=[^&]*&`), '$1');
  data.action = value ? rest.replace('?', `?${name}=${value}&`) : rest;
  // A field named `setAttribute` would hide that method.
  Element.prototype.setAttribute.call(find(root, 'form'), 'action', data.action);
}
