import { h } from 'hastscript';
import { BRACES } from '../../engine/pipe.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { linksAndImages, siteAddress } from '../../render/links.ts';
import type { DeliveryServices } from '../services.ts';
import { letterHtml } from './layout.ts';
import type { Letter } from './letter.ts';
import { letterText } from './plain-text.ts';
import { linkOrigin } from '../../services/mail-readiness.ts';

export interface Composed {
  subject: string;
  text: string;
  html: string;
  headers?: Record<string, string>;
}

/** A pipe is never filled in a header. */
function headerText(text: string): string {
  return text
    .replace(BRACES, '…')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** A mail has no address of its own, so each link becomes a full one. One that cannot is left as its words. */
export function compose(
  services: DeliveryServices,
  localised: FullLocalisedForm,
  letter: Letter,
  unsubscribePath?: string,
): Composed {
  const { site } = services;
  const origin = linkOrigin(services);
  const full = (path: string): string => new URL(path, origin).href;
  const body = h('div', structuredClone(letter.body));
  for (const { tagName, properties } of linksAndImages(body)) {
    const name = tagName === 'a' ? 'href' : 'src';
    const address = properties[name];
    if (typeof address === 'string' && !URL.canParse(address))
      properties[name] = URL.parse(siteAddress(site, address), origin ?? site.origin)?.href;
  }
  const leave = unsubscribePath && full(unsubscribePath);
  const linked = {
    ...letter,
    subject: headerText(letter.subject),
    sender: headerText(localised.form.name),
    body: body.children,
    action: letter.action && { label: letter.action.label, url: full(letter.action.path) },
    unsubscribe: leave ? { label: localised.messages.unsubscribe!, url: leave } : undefined,
  };
  return {
    subject: linked.subject,
    text: letterText(linked),
    html: letterHtml(linked, localised),
    headers: {
      'Content-Language': localised.locale,
      ...(leave && {
        'List-Unsubscribe': `<${leave}>`,
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
      }),
    },
  };
}
