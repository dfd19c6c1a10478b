import { h, type Child } from 'hastscript';
import { formUrl } from '../../config/urls.ts';
import { Refusal } from '../../errors/refusal.ts';
import { languageName } from '../../i18n/language-name.ts';
import { attachment } from '../attachment.ts';
import { copyable } from '../copyable.ts';
import type { FormVisit } from '../route.ts';
import { withCode, withUnseen } from '../widgets.ts';
import { qrPng, qrSvg } from './qr.ts';

const LOOPBACK = /^https?:\/\/(([^/]+\.)?localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;

/** Whether there is one link that anyone can answer by. */
export function hasPublicLink({ form }: FormVisit): boolean {
  return form.isLive && form.definition.kind === 'survey' && !form.definition.access;
}

export function linkOf({ origin, services, form }: FormVisit, locale: string): string {
  return origin + formUrl(services.site, form.definition, locale);
}

/** The language of the QR code and of the embed code. */
export function chosenLocale({ form, query }: FormVisit): string {
  const { locales } = form.definition;
  return locales.find((locale) => locale === query.locale) ?? locales[0]!;
}

function linksCard(visit: FormVisit): Child {
  const { locales } = visit.form.definition;
  const rows = locales.map((locale) => {
    const link = linkOf(visit, locale);
    if (locales.length === 1)
      return h('div', copyable(link, 'the link'), h('a.button.primary', { href: link }, 'Open the form'));
    const language = languageName(locale);
    const open = h('a', { href: link }, withUnseen('Open', ` in ${language}`));
    return h('div', h('div.language', h('h3', language), open), copyable(link, `the link in ${language}`));
  });
  const local =
    'This address works only on this computer. On a server, set `ASKWELL_PUBLIC_URL` to the address that people reach.';
  return h(
    'section.card.links',
    h('h2', locales.length === 1 ? 'Link' : 'Links'),
    h('p.muted', 'People need no account to answer. A link stays the same when you publish a change.'),
    rows,
    LOOPBACK.test(visit.origin) ? h('p.muted', withCode(local)) : null,
  );
}

function qrCard(visit: FormVisit, locale: string): Child {
  const { locales } = visit.form.definition;
  const query = locales.length > 1 ? { locale } : {};
  const download = (format: string): Child =>
    h('a.button', { href: visit.formUrl(`/share/qr/${format.toLowerCase()}`, query) }, `Download ${format}`);
  const choices = locales.map((each) =>
    h(
      'li',
      h(
        'a',
        {
          href: visit.formUrl('/share', { locale: each }),
          ariaCurrent: each === locale ? 'true' : undefined,
        },
        languageName(each),
      ),
    ),
  );
  const link = linkOf(visit, locale);
  return h(
    'section.card.qr',
    h('h2', 'QR code'),
    locales.length > 1
      ? h('nav.statuses', { ariaLabel: 'Language of the QR code and the embed code' }, h('ul', choices))
      : null,
    h('img', {
      src: `data:image/svg+xml,${encodeURIComponent(qrSvg(link))}`,
      alt: `QR code of ${link}`,
      width: 220,
      height: 220,
    }),
    h('div.row', download('PNG'), download('SVG')),
  );
}

export function linksSection(visit: FormVisit, locale: string): Child {
  return h('div.share-links', linksCard(visit), qrCard(visit, locale));
}

export function downloadQr(visit: FormVisit, format: 'svg' | 'png'): Response {
  if (!hasPublicLink(visit)) throw new Refusal(400, 'This form has no public link, so it has no QR code.');
  const { handle, locales } = visit.form.definition;
  const locale = chosenLocale(visit);
  const link = linkOf(visit, locale);
  const name = `${handle}${locales.length > 1 ? `-${locale}` : ''}-qr.${format}`;
  return format === 'svg'
    ? attachment(name, qrSvg(link), { 'Content-Type': 'image/svg+xml' })
    : attachment(name, qrPng(link), { 'Content-Type': 'image/png' });
}
