/** A link that its holder must keep, in an ending or after "Finish later". */
import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Form } from '../engine/form.ts';
import { fillIn, type LocalisedForm } from '../engine/localised-form.ts';
import type { Addressing } from '../config/urls.ts';
import { longDate } from '../i18n/long-date.ts';
import { SECRET_REFERRER } from './headers.ts';

export interface OwnLink {
  /** With this server's origin. */
  url: string;
  /** The static site that the person is on or came from. */
  home?: Addressing;
  /** Only a script can copy. */
  hasScript?: boolean;
}

/** A proxy may hide the true origin from the server, so the page's own serves where it can. */
function hrefOf({ url, home }: OwnLink): string {
  const { pathname, search } = new URL(url);
  return home ? url : pathname + search;
}

function linkField({ messages }: LocalisedForm, { url, hasScript }: OwnLink): Element {
  const input = h('input', { readOnly: true, value: url, dir: 'ltr', ariaLabel: messages.yourLink });
  const copy = h(
    'p',
    h('button', { type: 'button', value: 'copy' }, messages.copyLink),
    ' ',
    h('span', { role: 'status' }),
  );
  return h('div.aw-field.aw-link', input, hasScript ? copy : null);
}

/** `onward` is a redirect, which waits for the person: they would otherwise never see their link. */
export function editLinkBox(localised: LocalisedForm, link: OwnLink, onward?: string): Element[] {
  const { messages } = localised;
  return [
    h('p.aw-edit-link', h('a', { href: hrefOf(link) }, messages.editLink)),
    h('p', messages.editLinkKeep),
    linkField(localised, link),
    ...(onward
      ? [h('p.aw-onward', h('a', { href: onward, referrerPolicy: SECRET_REFERRER }, messages.goOn))]
      : []),
  ];
}

export function laterLinkBox(localised: LocalisedForm, link: OwnLink, expiresAt: string): Element[] {
  const { messages, locale, form } = localised;
  const date = longDate(expiresAt, locale, (form as Form).timezone);
  return [
    h('p', h('strong', messages.laterTitle)),
    h('p', fillIn(messages.laterKeep!, { date })),
    linkField(localised, link),
    ...(link.hasScript ? [] : [h('p.aw-onward', h('a', { href: hrefOf(link) }, messages.goOn))]),
  ];
}
