/** Edit and resume links name this server's pages, even for a static site, whose own cannot read a query. */
import { editUrl, formUrl } from '../config/urls.ts';
import { RESUME_PARAMETER } from '../engine/back-links.ts';
import type { Definition } from '../engine/form.ts';
import { localise } from '../i18n/localise.ts';
import type { Services } from '../services/services.ts';
import { publicOrigin } from './client-address.ts';

interface Asker {
  request: Request;
  peer: string;
}

/** A page of our own knows the origin better than a server behind a proxy does. */
function originFor({ settings }: Services, { request, peer }: Asker): string {
  const isOwnPage = !settings.publicUrl && request.headers.get('sec-fetch-site') === 'same-origin';
  const own = isOwnPage ? URL.parse(request.headers.get('origin') ?? '') : undefined;
  return own?.host ? own.origin : publicOrigin(request, peer, settings);
}

export function editLinkUrl(
  services: Services,
  asker: Asker,
  form: Definition,
  locale: string,
  secret: string,
): string {
  return originFor(services, asker) + editUrl(services.site, form, locale, secret);
}

export function resumeLinkUrl(
  services: Services,
  asker: Asker,
  form: Definition,
  locale: string,
  secret: string,
): string {
  const path = formUrl(services.site, form, localise(form, locale).locale);
  return `${originFor(services, asker)}${path}?${RESUME_PARAMETER}=${secret}`;
}
