import { everyField, type Definition } from '../engine/form.ts';
import { hasStarts } from '../engine/outcome.ts';
import { hasPlaces } from '../engine/vacancies.ts';
import { localise } from '../i18n/localise.ts';
import { linkedMarkdown } from '../render/links.ts';
import { formUrl, intakeUrl, openApiUrl } from '../config/urls.ts';
import type { Site, SiteContext } from '../config/site.ts';
import { publicForms } from './public-forms.ts';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

function link(site: Site, text: string, path: string): string {
  const address =
    (path.startsWith('/') ? (site.origin ?? '') : '') + path.replaceAll('(', '%28').replaceAll(')', '%29');
  return `[${oneLine(text).replace(/[\\[\]*_`<]/g, '\\$&')}](${address})`;
}

function listItem(site: Site, definition: Definition): string {
  const { form, locale } = localise(definition, undefined);
  const { name, description, kind, locales, opens, closes } = form;
  const isSurvey = kind === 'survey';
  const notes = [
    description && oneLine(linkedMarkdown(site, description).split(/\n\s*\n/, 1)[0]!),
    (form.agents ?? site.agents) === 'read' && 'Agents may read this form; the person submits it.',
    form.confirm && 'The person approves before it is submitted.',
    hasPlaces(form) && `Places are limited: ${link(site, 'what is left', intakeUrl(site, form, 'status'))}.`,
    everyField(form.pages).some((field) => field.optionsFrom) &&
      'Its long lists are searched with `search_options`, or its `options` operation.',
    form.waitlist && 'It has a waiting list.',
    form.editable && 'A response can be changed or cancelled with the `edit` secret in its result.',
    form.resume && 'Answers can be saved, to finish later.',
    form.partials && 'Unfinished answers are kept too.',
    hasStarts(form) && 'Without a browser, call its `start` operation first.',
    locales.length > 1 && `Languages: ${locales.join(', ')}.`,
    opens && `Opens at ${opens}.`,
    closes && `Closes at ${closes}.`,
    !isSurvey && 'It has no page: POST the answers to this address as JSON.',
  ].filter(Boolean);
  const address = isSurvey ? formUrl(site, form, locale) : intakeUrl(site, form, 'page');
  return `- ${link(site, name, address)}${notes.length > 0 ? `: ${notes.join(' ')}` : ''}`;
}

/** The text of `/llms.txt`, or nothing where no form is open to agents. */
export function llmsText({ site, catalogue }: SiteContext): string | undefined {
  const listed = publicForms(catalogue).filter((form) => (form.agents ?? site.agents) !== 'off');
  if (listed.length === 0) return undefined;
  return `# Forms${site.origin ? ` on ${new URL(site.origin).host}` : ''}

> Forms that an agent can help a person to fill in. Each form's page offers WebMCP tools.

On a page, \`describe_form\` lists the questions and \`submit_form\` sends the answers. Send only answers that the person gave, and leave any consent or signature to them. Tell them the result's \`outcome\` if it is not \`complete\`.

## Forms

${listed.map((definition) => listItem(site, definition)).join('\n')}

## API

- ${link(site, 'OpenAPI 3.1', openApiUrl(site))}: The address and JSON Schema of each form, for use without a browser.
`;
}
