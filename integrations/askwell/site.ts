import { AstroError } from 'astro/errors';
import type { Definition } from '../../src/engine/form.ts';
import { current, type Served } from '../../src/http/current.ts';

const LISTED_HANDLES = 30;

export function missingCollection(): AstroError {
  return new AstroError(
    'Askwell found no `surveys` collection.',
    'Run `npx askwell new feedback`, or put your definitions in `content/surveys/` and add this to `src/content.config.ts`:\n\n' +
      "import { surveyCollection } from 'askwell/loader';\n" +
      'export const collections = { /* any that you have, */ surveys: surveyCollection() };',
  );
}

export function requireServed(): Served {
  if (current.served) return current.served;
  throw new AstroError(
    'Askwell has no definitions to render.',
    'Check that `askwell()` is among the integrations in your Astro config, that `src/content.config.ts` ' +
      'exports `collections = { surveys: surveyCollection() }`, and that the terminal shows no fault in a definition.',
  );
}

export function requireDefinition({ catalogue }: Served, handle: string): Definition {
  const definition = catalogue.find(handle);
  if (definition) return definition;
  const known = catalogue.all().map((form) => form.handle);
  const listed = known.slice(0, LISTED_HANDLES).join(', ') + (known.length > LISTED_HANDLES ? ', …' : '');
  throw new AstroError(
    `There is no form with the id ${JSON.stringify(handle)}. Known ids: ${listed || 'none'}.`,
    "A form's id is the name of its file in `content/surveys/`, without the extension.",
  );
}
