import { find } from './controls.ts';
import type { LiveForm } from './live-form.ts';

/** Sets or removes one parameter. An action always ends with its channel, so an `&` follows any other. */
export function withParameter(action: string, name: string, value?: string): string {
  const rest = action.replace(new RegExp(`([?&])${name}=[^&]*&`), '$1');
  return value ? rest.replace('?', `?${name}=${value}&`) : rest;
}

/** Changes the address that the answers go to, by script or by a plain post such as a change of language. */
export function setInAction({ root, data }: LiveForm, name: string, value?: string): void {
  data.action = withParameter(data.action, name, value);
  // A field named `setAttribute` would hide that method.
  Element.prototype.setAttribute.call(find(root, 'form'), 'action', data.action);
}
