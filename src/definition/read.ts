import { extname } from 'node:path';
import type { Definition } from '../engine/form.ts';
import { LIMITS } from '../engine/limits.ts';
import { aboutFile, isError, type Diagnostic, type Position } from '../syntax/diagnostic.ts';
import { typesInReading } from './field.ts';
import { readForm } from './form.ts';
import { checkHandle, handleOf } from './handle.ts';
import { Report, TooManyErrors } from '../syntax/report.ts';
import { parseJson } from '../syntax/json.ts';
import { parseMarkdown } from '../syntax/front-matter.ts';
import type { Node } from '../syntax/node.ts';
import { parseYaml } from '../syntax/yaml.ts';
import type { FormTest } from './tests.ts';
import { count, either } from '../syntax/phrases.ts';
import { BUILT_IN_TYPES } from '../fields/custom/site-types.ts';
import type { Contents } from '../engine/referred.ts';
import type { FileSource } from '../syntax/referred-files.ts';

export interface ReadResult {
  /** Absent when any diagnostic is an error. */
  definition?: Definition;
  tests?: FormTest[];
  /** The bytes of the files that `definition` refers to. */
  contents?: Contents;
  /** The digest of each file that was found, by name, whatever faults the text has. */
  referred?: Map<string, string>;
  /** In the order of the source. */
  diagnostics: Diagnostic[];
  /** Where the definition, one of its fields or options, or the value of one of their keys was written. */
  locate?: (part: object, key?: string) => Position;
}

type Parser = (source: string, report: Report) => Node | null;

const PARSERS = new Map<string, Parser>([
  ['.yaml', parseYaml],
  ['.yml', parseYaml],
  ['.json', parseJson],
  ['.md', parseMarkdown],
]);

/** Left over from pasting an example. */
const FENCE = /^\s*```/;

export const EXTENSIONS: readonly string[] = [...PARSERS.keys()];

export function tooLarge(file: string, bytes: number): Diagnostic {
  const fix = `keep to the limit of ${count(LIMITS.definitionBytes)}, or split the form`;
  return aboutFile('error', file, `the file has ${count(bytes)} bytes`, fix);
}

function readWith(parse: Parser, handle: string, report: Report): ReturnType<typeof readForm> {
  if (FENCE.test(report.source)) {
    const fix = 'remove the lines of backticks';
    return report.error({ offset: 0 }, 'the definition is inside a code fence', fix);
  }
  try {
    const tree = parse(report.source, report);
    return tree && readForm(tree, handle, report);
  } catch (error) {
    if (error instanceof TooManyErrors) return null;
    throw error;
  }
}

/** Checks and normalises one definition. `file` gives its format and handle, and is never opened. */
export function readDefinition(
  source: string,
  file: string,
  types = BUILT_IN_TYPES,
  files?: FileSource,
): ReadResult {
  const parse = PARSERS.get(extname(file).toLowerCase());
  if (!parse) {
    const fix = `end its name in ${either(EXTENSIONS)}`;
    return { diagnostics: [aboutFile('error', file, 'the format of this file is unknown', fix)] };
  }
  const bytes = Buffer.byteLength(source);
  if (bytes > LIMITS.definitionBytes) return { diagnostics: [tooLarge(file, bytes)] };

  const report = new Report(file, source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), files);
  typesInReading.set(report, types);
  const handle = handleOf(file);
  checkHandle(handle, report);
  const form = readWith(parse, handle, report);
  const { diagnostics } = report;
  const { digests: referred, contents } = report.files;
  if (!form || diagnostics.some(isError)) return { diagnostics, referred };
  return {
    ...form,
    contents,
    referred,
    diagnostics,
    locate: (part, key) => report.position(report.placeOf(part, key)),
  };
}
