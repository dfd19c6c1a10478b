import { parse as parseJson } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import type { SourceFile } from '../definition/folder.ts';
import { isRecord } from '../engine/input.ts';

const NAME_IN_YAML = /^name[ \t]*:.*(\n[ \t]+.*)*/m;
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

/** A draft's name, for a list. It reads that key alone, so it is quick, and the rest may be faulty or cut off. */
export function nameIn(source: SourceFile): string | undefined {
  const form = formIn(source);
  const written = isRecord(form) ? form.name : undefined;
  const name = isRecord(written) ? Object.values(written)[0] : written;
  return (typeof name === 'string' && name.trim()) || undefined;
}
