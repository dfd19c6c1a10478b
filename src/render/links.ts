/** Where an author's addresses lead. A path such as `/contact` is written as if the site had no `base`. */
import { unescape } from 'node:querystring';
import type { Element } from 'hast';
import { everyField, type Form } from '../engine/form.ts';
import { withAddresses } from '../markup/markdown.ts';
import { pageKey, routeUrl, type Addressing } from '../config/urls.ts';
import { PICTURES_PATH } from '../engine/referred.ts';

const PATH = /^\/(?!\/)[^?#]*/;

function isOwn({ ownPaths }: Addressing, path: string): boolean {
  if (ownPaths === undefined) return true;
  const bare = pageKey({ base: '' }, unescape(path).normalize());
  const pattern = new RegExp(ownPaths);
  return pattern.test(bare) || pattern.test(`${bare}/`);
}

/**
 * Puts the base before the path of one of the site's pages or files. Any other path stays as it is, because it has the
 * base already or belongs to another app on the domain. On a page that the server made for a static site, `home`, a
 * path means that site.
 */
export function siteAddress(site: Addressing, address: string, home?: Addressing): string {
  const [path] = PATH.exec(address) ?? [];
  if (!path) return address;
  // As with its scripts, whoever made the page has its pictures.
  if (path.startsWith(PICTURES_PATH)) return site.base + address;
  const target = home ?? site;
  const origin = home ? new URL(home.base).origin : '';
  const base = target.base.slice(origin.length);
  if (unescape(`${path}/`).startsWith(unescape(`${base}/`)) || !isOwn(site, path)) return origin + address;
  return path === '/' ? routeUrl(target, '') + address.slice(1) : target.base + address;
}

export function linksAndImages(element: Element): Element[] {
  const inside = (element.content ?? element).children.flatMap((child) =>
    child.type === 'element' ? linksAndImages(child) : [],
  );
  return ['a', 'img'].includes(element.tagName) ? [element, ...inside] : inside;
}

/** Changes the tree in place, and gives it back. */
export function resolveLinks(site: Addressing, content: Element, home?: Addressing): Element {
  if (!site.base && !home) return content;
  for (const { tagName, properties } of linksAndImages(content)) {
    const name = tagName === 'a' ? 'href' : 'src';
    const address = properties[name];
    if (typeof address === 'string') properties[name] = siteAddress(site, address, home);
  }
  return content;
}

/** For a program, which gets the Markdown itself. */
export function linkedMarkdown(site: Addressing, source: string, home?: Addressing): string {
  return site.base || home ? withAddresses(source, (address) => siteAddress(site, address, home)) : source;
}

/** The form as the API and the tools describe it. */
export function linkedForm(site: Addressing, form: Form, home?: Addressing): Form {
  if (!site.base && !home) return form;
  const copy = structuredClone(form);
  copy.description &&= linkedMarkdown(site, copy.description, home);
  for (const field of everyField(copy.pages)) {
    field.hint &&= linkedMarkdown(site, field.hint, home);
    for (const { image } of field.options ?? []) if (image) image.src = siteAddress(site, image.src, home);
    if ('text' in field) field.text &&= linkedMarkdown(site, field.text, home);
  }
  return copy;
}
