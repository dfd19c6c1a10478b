/** Finds the locale of each `label::Language (code)` column. */
import { content, type Change } from '../imported.ts';
import { plainName, type SheetRow, type Workbook } from './workbook.ts';

export interface Languages {
  /** The default first. */
  locales: string[];
  /** By the language as columns spell it. */
  byName: Map<string, string>;
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');
const TRANSLATED = /^(?:label|hint|guidance_hint|constraint_message|required_message)::(.+)/;

function canonical(tag: string): string | undefined {
  return /^[a-z]{2,3}([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?$/.test(tag)
    ? Intl.getCanonicalLocales(tag.replaceAll('_', '-'))[0]
    : undefined;
}

let codesByName: Map<string | undefined, string> | undefined;

function codeOf(language: string): string | undefined {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  codesByName ??= new Map(
    Intl.DisplayNames.supportedLocalesOf(codes).flatMap((code) =>
      ['en', code].map(
        (reader) =>
          [new Intl.DisplayNames(reader, { type: 'language' }).of(code)?.toLowerCase(), code] as const,
      ),
    ),
  );
  return codesByName.get(language);
}

/** By its code in brackets, its name in English or in itself, or a bare code. */
function localeOf(language: string): string | undefined {
  return (
    canonical(/\(([^()]*)\)$/.exec(language)?.[1]?.trim() ?? '') ?? codeOf(language) ?? canonical(language)
  );
}

export function readLanguages(
  { survey, choices, external, settings }: Workbook,
  lose: (change: Change) => void,
): Languages {
  const columns = new Set([...survey, ...choices, ...external].flatMap(({ cells }) => [...cells.keys()]));
  const names = [...new Set([...columns].flatMap((column) => TRANSLATED.exec(column)?.[1] ?? []))];
  const byName = new Map<string, string>();
  const add = (name: string): string => {
    // `qaa` and the codes after it are set aside for local use.
    const spare = `q${LETTERS[Math.floor(byName.size / 26) % 20]!}${LETTERS[byName.size % 26]!}`;
    const locale = localeOf(name) ?? spare;
    if (locale === spare)
      lose(content('a language has no code', `replace \`${spare}\` with the BCP 47 tag of \`${name}\``));
    byName.set(name, locale);
    return locale;
  };
  const locales = names.map(add);

  const hasEnglishLabel = ({ cells }: SheetRow): boolean =>
    names.some((name) => byName.get(name) === 'en' && cells.has(`label::${name}`));
  const wanted = plainName(settings[0]?.cells.get('default_language') ?? '');
  if (wanted && wanted !== 'default') {
    const column = names.find((name) => name === wanted || name.replace(/\s*\(.*/, '') === wanted);
    locales.unshift(column ? byName.get(column)! : add(wanted));
  } else if (survey.some((row) => row.cells.has('label') && hasEnglishLabel(row))) {
    // With English beside it, the plain column is some other language.
    locales.unshift(add('default'));
  } else if (!names.length || survey.some(({ cells }) => cells.has('label'))) {
    if (names.length)
      lose(
        content(
          'the `label` column names no language and there is no `default_language`, so it is taken as English',
        ),
      );
    locales.unshift('en');
  }
  return { locales: [...new Set(locales)], byName };
}
