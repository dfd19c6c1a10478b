import type { ElementContent } from 'hast';
import type { FullEdition } from '../i18n/localise.ts';
import { markdown } from './markdown.ts';
import { stringify } from './stringify.ts';

/** The body of the thanks. Its headings sit below the form's title and the "Thank you". */
export function endingBody({ form, messages }: FullEdition): ElementContent[] {
  return markdown(form.thanks[0]?.text ?? messages.thanks!, 3);
}

/** The server makes the ending, so the page does not carry every one of them. */
export function endingForIsland(edition: FullEdition): { html?: string; redirect?: string } {
  return { html: stringify(endingBody(edition)) };
}
