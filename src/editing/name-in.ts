import { parse as parseJson } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import type { SourceFile } from '../definition/folder.ts';
import { isRecord } from '../engine/input.ts';

const NAME_IN_YAML = /^name[ \t]*:.*(\n[ \t]+.*)*/m;
const LOCALES_IN_YAML = /^locales[ \t]*:.*(\n[ \t-]+.*)*/m;
const LOCALES_IN_JSON = /"locales"\s*:[^\]]{0,200}/;
/** Most names are such, and a list of hundreds need not start the parser for each. */
const PLAIN_NAME = /^name: +([\p{L}\p{N}][^\n:#]*)$/u;
const LONGEST_ENTRY = 2000;

function formIn({ file, text }: SourceFile): unknown {
  try {
    if (/\.json$/i.test(file)) return parseJson(text.slice(0, LONGEST_ENTRY));
    const entry = NAME_IN_YAML.exec(text)?.[0].slice(0, LONGEST_ENTRY) ?? '';
    const name = PLAIN_NAME.exec(entry)?.[1];
    return name ? { name } : parseYaml(entry, { schema: 'failsafe', logLevel: 'error' });
  } catch {
    return undefined;
  }
}

/** Translations may be written in any order. */
function inMainLanguage(translations: Record<string, unknown>, { text }: SourceFile): unknown {
  const entry = (LOCALES_IN_YAML.exec(text) ?? LOCALES_IN_JSON.exec(text))?.[0].slice(0, LONGEST_ENTRY) ?? '';
  const [, main] = entry.replace(/#.*/g, '').match(/\w[\w-]*/g) ?? [];
  const plain = (tag = ''): string => tag.toLowerCase().replaceAll('_', '-');
  const all = Object.entries(translations);
  return (all.find(([tag]) => plain(tag) === plain(main)) ?? all[0])?.[1];
}

/** A draft's name, for a list. It reads little else, so it is quick, and the rest may be faulty or cut off. */
export function nameIn(source: SourceFile): string | undefined {
  const form = formIn(source);
  const written = isRecord(form) ? form.name : undefined;
  const name = isRecord(written) ? inMainLanguage(written, source) : written;
  return (typeof name === 'string' && name.trim()) || undefined;
}
