/** A form's own look in its markup. `bundle/look.ts` makes the styles. */
import type { Element } from 'hast';
import { toText } from 'hast-util-to-text';
import { h } from 'hastscript';
import type { SiteContext } from '../config/site.ts';
import type { DescribedPicture, Look } from '../engine/look.ts';
import { localise, type FullLocalisedForm } from '../i18n/localise.ts';
import { markdown } from '../markup/markdown.ts';
import { pictureElement } from '../markup/picture.ts';
import { siteAddress } from './links.ts';

/** An accent's shades depend on the theme, so the class names both. */
export function coloursClass({ theme, accent }: Pick<Look, 'theme' | 'accent'>): string | undefined {
  const parts = [theme, accent?.slice(1)].filter(Boolean);
  return parts.length > 0 ? ['aw-colours', ...parts].join('-') : undefined;
}

/** A page of an earlier version, as an edit link may open, wears the live version's look. */
function lookOf({ catalogue }: SiteContext, { form, locale }: FullLocalisedForm): Look {
  const live = catalogue.find(form.handle);
  return live && live.version !== form.version ? localise(live, locale).form : form;
}

/** The styles give each a box that does not depend on its file, so nothing moves when it arrives. */
function shown(picture: DescribedPicture<string> | undefined, className: string): Element[] {
  return picture ? [pictureElement(picture.image, { alt: picture.alt ?? '', className: [className] })] : [];
}

/** What a form's outermost element needs: its classes, and the pictures that come before its title. */
export function lookParts(
  context: SiteContext,
  localised: FullLocalisedForm,
): { className: string[]; pictures: Element[] } {
  const look = lookOf(context, localised);
  const classes = ['aw', look.theme && `aw-theme-${look.theme}`, coloursClass(look)];
  return {
    className: classes.filter((name) => name !== undefined),
    pictures: [...shown(look.cover, 'aw-cover'), ...shown(look.logo, 'aw-logo')],
  };
}

/** A page of the form that has no questions. */
export function titledBox(context: SiteContext, localised: FullLocalisedForm, body: Element): Element {
  const { className, pictures } = lookParts(context, localised);
  return h('div', { className }, pictures, h('h1.aw-title', localised.form.name), body);
}

/** Open Graph tags, by which a shared link shows the cover. They need its whole address. */
export function linkPreview({ site }: SiteContext, { form }: FullLocalisedForm): Element[] {
  const { cover, name, description } = form;
  const address = cover && URL.parse(siteAddress(site, cover.image.src), site.origin);
  if (!address) return [];
  const tags = {
    title: name,
    description: description && toText(h('div', markdown(description, 1))).replace(/\s+/g, ' '),
    image: address.href,
    'image:width': cover.image.width,
    'image:height': cover.image.height,
    'image:alt': cover.alt,
  };
  return [
    ...Object.entries(tags).flatMap(([tag, content]) =>
      content ? h('meta', { property: `og:${tag}`, content }) : [],
    ),
    h('meta', { name: 'twitter:card', content: 'summary_large_image' }),
  ];
}
