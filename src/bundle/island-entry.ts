import { extname } from 'node:path';
import { drawsOf } from '../engine/drawn.ts';
import { operationsOf } from '../engine/expression.ts';
import {
  everyField,
  rulesOfField,
  shuffles,
  type Definition,
  type Field,
  type FieldType,
  type Text,
} from '../engine/form.ts';
import { isGiven } from '../engine/opening.ts';
import { hasStarts } from '../engine/outcome.ts';
import { singleUseKeys } from '../engine/personal-link.ts';
import { requiredLinkKeys } from '../engine/required-link.ts';
import { hasPlaces } from '../engine/vacancies.ts';
import { ANSWER_TYPES, FIELD_TYPES, traitsOf } from '../fields/types.ts';
import { LONGEST_UNSPLIT } from '../render/fields.ts';
import { hasSteps } from '../render/steps.ts';
import { featureStylesOf } from '../render/theme.ts';
import type { CompiledTypes } from './field-types.ts';
import { usesOf, type Uses } from './uses.ts';

/** `.js` in the package, `.ts` in the checkout. */
export const EXTENSION = extname(import.meta.url);

export function from(names: string, path: string): string {
  return `import { ${names} } from './${path}${EXTENSION}';`;
}

/** From `src/`, without its extension. */
export function fileOfType(type: FieldType, file: string): string {
  return `fields/${FIELD_TYPES[type].folder}/${file}`;
}

/** Up to here, reading the whole form at each key costs less than the code that avoids it. */
const SHORT_FORM_FIELDS = 50;

/** What a form uses, of all that a form can. */
export interface Needs {
  types: FieldType[];
  /** By type, the folder that has its `answer.ts` in place of its own. */
  answerFolders?: Partial<Record<FieldType, string>>;
  /** The site's own types, each with its base and its file. */
  custom: [name: string, base: string, path: string][];
  operators: string[];
  checks: boolean;
  uses: Uses;
  /** The island's, and types' own such as `fields/date/script`. In the order in which they start: drafts come after whatever they refill. */
  features: string[];
  /** Parts of the theme, and types' own such as `fields/matrix/style`. */
  styles: string[];
}

function namesWhere(flags: Record<string, unknown>): string[] {
  return Object.keys(flags).filter((name) => flags[name]);
}

/** What the types of a form's fields ask of its page. */
interface TypeNeeds {
  /** Features and styles that several types share. */
  shared: Set<string | undefined>;
  scripts: Record<string, true>;
  styles: Record<string, true>;
}

function typeNeedsOf(fields: Field<Text>[]): TypeNeeds {
  const ofTypes = fields.map((field) => ({ ...traitsOf(field).page?.(field), type: field.type }));
  const ownFiles = (flag: 'hasScript' | 'hasStyle', file: string): Record<string, true> => {
    const paths = ofTypes
      .filter((needs) => needs[flag])
      .map(({ type, part }) => fileOfType(type, part ? `${part}/${file}` : file));
    return Object.fromEntries(paths.sort().map((path) => [path, true]));
  };
  return {
    shared: new Set(ofTypes.flatMap(({ feature, style }) => [feature, style])),
    scripts: ownFiles('hasScript', 'script'),
    styles: ownFiles('hasStyle', 'style'),
  };
}

function featuresOf(
  definition: Definition,
  fields: Field<Text>[],
  { shared, scripts }: TypeNeeds,
  hasRules: boolean,
): string[] {
  const { opens, closes, review, access } = definition;
  const options = fields.flatMap((field) => field.options ?? []);
  const places = hasPlaces(definition);
  const steps = hasSteps(definition);
  const comesBack = definition.editable ?? definition.resume;
  const mayEndEarly = !!(definition.screenOut ?? definition.quotas);
  return namesWhere({
    // It changes the form's pages, which the others go by.
    screens: definition.layout,
    backLink: comesBack,
    incremental: fields.length > SHORT_FORM_FIELDS,
    access,
    // It makes the controls that the other types' features act on.
    repeats: shared.has('repeats'),
    files: shared.has('files'),
    lists: shared.has('lists'),
    ...scripts,
    shuffle: shuffles(definition),
    // It judges again in the new order, so it comes before whatever paints a verdict.
    order: drawsOf(definition).shufflesParts,
    logic: hasRules,
    optionLogic: options.some((option) => option.when),
    exclusive: options.some((option) => option.exclusive),
    piping: shared.has('piping') || JSON.stringify([definition.pages, definition.checks]).includes('{{'),
    steps,
    oneAtATime: definition.layout,
    review,
    places,
    search: shared.has('search'),
    // `places` also asks the server whether the form is open.
    schedule: !places && (opens ?? closes ?? access),
    listedValues: access === 'invite' && fields.some(({ type }) => ANSWER_TYPES[type]?.isFromLink),
    givenAnswers: fields.some((field) => isGiven(ANSWER_TYPES, field)),
    start: hasStarts(definition),
    turns: steps && (mayEndEarly || definition.partials),
    awaitedTurns: steps && mayEndEarly,
    earlyEnding: mayEndEarly,
    outcomeSign: mayEndEarly || definition.waitlist,
    redirect: [...definition.thanks, ...(definition.screenOut ?? [])].some((ending) => ending.redirect),
    print: true,
    funnel: definition.funnel,
    signatures: shared.has('signatures'),
    drafts: !comesBack,
    draftsUnlessBack: comesBack,
    edit: definition.editable,
    later: definition.resume,
    usedLink: singleUseKeys(ANSWER_TYPES, definition).length > 0,
    requiredLink: requiredLinkKeys(ANSWER_TYPES, definition).length > 0,
    languages: definition.locales.length > 1,
  });
}

function stylesOf(definition: Definition, fields: Field<Text>[], { shared, styles }: TypeNeeds): string[] {
  const { opens, closes, access, screenOut, quotas } = definition;
  return namesWhere({
    theme: true,
    steps: hasSteps(definition),
    review: definition.review,
    groups: shared.has('groups'),
    ...styles,
    runs: [...definition.pages, ...fields].some((holder) => (holder.fields ?? []).length > LONGEST_UNSPLIT),
    extras:
      shared.has('extras') ||
      definition.locales.length > 1 ||
      fields.some(
        ({ other, display, locked, required }) => other ?? display ?? locked ?? typeof required === 'object',
      ),
    signs: hasPlaces(definition) || (opens ?? closes ?? access ?? screenOut ?? quotas),
    ...featureStylesOf(definition),
  });
}

export function needsOf(definition: Definition, siteTypes?: CompiledTypes): Needs {
  const fields = everyField(definition.pages);
  const types = new Set(fields.map((field) => field.type));
  const ofTypes = typeNeedsOf(fields);
  const folders = fields.flatMap((field) => {
    const folder = traitsOf(field).page?.(field).answerFolder;
    return folder ? [[field.type, folder] as const] : [];
  });
  const checkLists = [definition, ...fields].map((holder) => holder.checks);
  const rules = [
    ...definition.pages.flatMap((page) => page.when ?? []),
    ...checkLists.flatMap((checks = []) => checks.map((check) => check.assert)),
    ...fields.flatMap(rulesOfField),
  ];
  return {
    types: [...types].filter((type) => ANSWER_TYPES[type]).sort(),
    answerFolders: folders.length > 0 ? Object.fromEntries(folders.sort()) : undefined,
    custom: [...(siteTypes?.paths ?? [])].flatMap(([name, path]): Needs['custom'] => {
      const user = fields.find((field) => field.custom === name);
      return user ? [[name, user.type, path]] : [];
    }),
    operators: [...new Set(rules.flatMap(({ tree }) => operationsOf(tree).map(([name]) => name)))].sort(),
    checks: checkLists.some(Boolean),
    uses: usesOf(definition, fields, rules),
    features: featuresOf(definition, fields, ofTypes, rules.length > 0),
    styles: stylesOf(definition, fields, ofTypes),
  };
}

function importFeature(name: string, index: number): string {
  return name.endsWith('/script')
    ? from(`script as feature${index}`, name)
    : from(`${name} as feature${index}`, `island/features/${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`);
}

/** An entry that names only what the form uses, so the rest is shaken out. Forms alike share one file. */
export function islandEntry(
  tag: string,
  { types, answerFolders = {}, custom, operators, checks, features }: Omit<Needs, 'styles'>,
): string {
  const engine = [
    `types: { ${[...types, ...custom.map(([name, base], index) => `'+${name}': customised(${base}, custom${index})`)].join()} }`,
    `operators: { ${operators.join()} }`,
    ...namesWhere({ runChecks: checks, pipe: features.includes('piping') }),
  ];
  return [
    from('defineForm', 'island/enhance'),
    from('customised', 'fields/custom/type'),
    ...custom.map(([, , path], index) => `import custom${index} from ${JSON.stringify(path)};`),
    from('runChecks', 'engine/checks'),
    from('pipe', 'engine/pipe'),
    from(operators.join(), 'engine/operators'),
    ...types.map((type) => from(type, `fields/${answerFolders[type] ?? FIELD_TYPES[type].folder}/answer`)),
    ...features.map(importFeature),
    `defineForm('${tag}', { ${engine.join()} }, [${features.map((_, index) => `feature${index}`).join()}], (url) => import(url));`,
  ].join('\n');
}
