/** Finds the locale of each `label::Language (code)` column. */
import type { Workbook } from './workbook.ts';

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

/** By its code in brackets, its name in English or in itself, or a bare code. */
function localeOf(language: string): string | undefined {
  const coded = canonical(/\(([^()]*)\)$/.exec(language)?.[1]?.trim() ?? '');
  if (coded) return coded;
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const named = Intl.DisplayNames.supportedLocalesOf(codes).find((code) =>
    ['en', code].some((reader) => new Intl.DisplayNames(reader, { type: 'language' }).of(code)?.toLowerCase() === language),
  );
  return named ?? canonical(language);
}

export function readLanguages({ survey, choices, settings }: Workbook, lose: (message: string) => void): Languages {
  const columns = new Set([...survey, ...choices].flatMap(({ cells }) => [...cells.keys()]));
  const names = [...new Set([...columns].flatMap((column) => TRANSLATED.exec(column)?.[1] ?? []))];
  const byName = new Map<string, string>();
  const add = (name: string): string => {
    // `qaa` and the codes after it are set aside for local use.
    const spare = `q${LETTERS[Math.floor(byName.size / 26) % 20]!}${LETTERS[byName.size % 26]!}`;
    const locale = localeOf(name) ?? spare;
    if (locale === spare) lose(`the language \`${name}\` has no code; replace \`${spare}\` with its BCP 47 tag`);
    byName.set(name, locale);
    return locale;
  };
  const locales = names.map(add);

  const wanted = settings[0]?.cells.get('default_language')?.toLowerCase();
  if (wanted && wanted !== 'default') {
    const column = names.find((name) => name === wanted || name.replace(/\s*\(.*/, '') === wanted);
    locales.unshift(column ? byName.get(column)! : add(wanted));
  } else if (!names.length || survey.some(({ cells }) => cells.has('label'))) {
    if (names.length) lose('the `label` column names no language and there is no `default_language`, so it is taken as English');
    locales.unshift('en');
  }
  return { locales: [...new Set(locales)], byName };
}
