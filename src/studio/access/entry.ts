import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { personName } from '../../accounts/invitations/standing.ts';
import type { ListedKey } from '../../store/form-keys.ts';
import type { FormVisit } from '../route.ts';
import { withUnseen } from '../widgets.ts';

type NamedKey = Pick<ListedKey, 'id' | 'label' | 'email'>;

/** A row of `ul.entries`. */
export function entry(title: Child, detail: Child[], ...actions: Child[]): Element {
  return h('li', h('div', title, h('div.muted', ...detail)), h('div.row', ...actions));
}

export function nameOf(key: NamedKey): string {
  return personName(key) || `Unnamed (${key.id})`;
}

/** It leads to a question. */
export function keyAction(
  visit: FormVisit,
  path: 'rotate' | 'renew' | 'revoke' | 'remove',
  words: string,
  key: NamedKey,
): Child {
  const href = visit.formUrl(`/access/${path}`, { id: key.id });
  const isEnding = path === 'revoke' || path === 'remove';
  return h(isEnding ? 'a.button.danger' : 'a.button', { href }, withUnseen(words, ` ${nameOf(key)}`));
}
