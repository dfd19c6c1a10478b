import { h, type Child } from 'hastscript';
import { assetUrl, EMBED_SCRIPT } from '../../config/urls.ts';
import { everyField } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { localise } from '../../i18n/localise.ts';
import { stringify } from '../../markup/stringify.ts';
import { copyable } from '../copyable.ts';
import type { FormVisit } from '../route.ts';
import { withCode } from '../widgets.ts';

/** Through the serialiser, because the name is an author's text. */
function frameCode({ origin, services, form }: FormVisit, link: string, locale: string): string {
  const title = localise(form.definition, locale).form.name;
  const permissions = everyField(form.definition.pages).flatMap((field) => traitsOf(field).permission ?? []);
  const allow = ['tools', ...new Set(permissions)].join('; ');
  const frame = h('iframe', { src: link, title, allow, width: '100%', height: 600 });
  const script = h('script', { src: origin + assetUrl(services.site, EMBED_SCRIPT), async: true });
  return `${stringify([frame])}\n${stringify([script])}`;
}

function frameCard(visit: FormVisit, link: string, locale: string): Child {
  const { origins } = visit.form.definition;
  const advice =
    'Add its address, such as `https://example.com`, under “Other sites that may embed it” (`origins`) in the form’s settings, and publish.';
  const state =
    origins.length > 0
      ? h('p.muted', `The frame works on ${origins.join(', ')}. For another site: `, withCode(advice))
      : h('p.notice', h('strong', 'No other site may show this form yet. '), withCode(advice));
  return h(
    'section.card',
    h('h3', 'On any website'),
    h(
      'p',
      'Paste this into the page. The frame fits its height to the form, and always shows the live version.',
    ),
    copyable(frameCode(visit, link, locale), 'the code of the frame'),
    state,
  );
}

function componentCard({ services, form }: FormVisit, locale: string): Child {
  const { site, catalogue } = services;
  const { handle, locales } = form.definition;
  const language = locale === locales[0] ? '' : ` locale="${locale}"`;
  const code = `---\nimport { Survey } from 'askwell/components';\n---\n\n<Survey id="${handle}"${language} />`;
  const needsFile = !site.contentFolder && !catalogue.built(handle);
  return h(
    'section.card',
    h('h3', 'In a page of this Astro site'),
    copyable(code, 'the code of the component'),
    needsFile
      ? h('p.notice', withCode('The build needs the form’s file, so run `npx askwell pull` first.'))
      : null,
    h(
      'p.muted',
      'On a prerendered page or a static host, a published edit shows only after you pull it and build the site again.',
    ),
  );
}

export function embedSection(visit: FormVisit, link: string, locale: string): Child[] {
  return [
    h('h2', 'Embed'),
    h('div.share-pair', frameCard(visit, link, locale), componentCard(visit, locale)),
  ];
}
