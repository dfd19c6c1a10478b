/** A server makes a published form's pages on the thread that answers everyone, so one must not take long. */
import { Catalogue } from '../catalogue/catalogue.ts';
import type { Definition } from '../engine/form.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import { localise } from '../i18n/localise.ts';
import { markdown } from '../markup/markdown.ts';
import { formDocument } from '../render/document.ts';
import { aboutFile, type Diagnostic } from '../syntax/diagnostic.ts';

/** Stated in docs/limits.md. It is the processor's time, so a busy machine does not add to it. */
const MOST_SECONDS = 1.5;

function secondsFor(work: () => void): number {
  const start = process.threadCpuUsage();
  work();
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1e6;
}

export function pageCostFaults(definition: Definition, types: SiteTypes, file: string): Diagnostic[] {
  const catalogue = Object.assign(
    new Catalogue({ definitions: [definition], islands: {}, theme: '', styles: {} }),
    { types },
  );
  const context = { site: { base: '', trailingSlash: 'ignore', agents: 'basic' }, catalogue } as const;
  const makePages = (locale: string): void => {
    formDocument(context, definition, locale);
    const endings = localise(definition, locale).form.thanks.map(({ text = '' }) => text);
    for (const text of [...endings, ...Object.values(definition.wording?.[locale] ?? {})]) markdown(text, 2);
  };
  if (definition.locales.every((locale) => secondsFor(() => makePages(locale)) <= MOST_SECONDS)) return [];
  const message = `its pages take over ${MOST_SECONDS} seconds to make, which would hold up the server’s other forms`;
  return [aboutFile('error', file, message, 'split the form, or deploy it as a file')];
}
