import { printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser';
import type { Report } from './report.ts';
import type { Node } from './node.ts';
import { parseYaml } from './yaml.ts';

type Advice = [message: string, fix: string];

const UNEXPECTED: Advice = ['this is not valid JSON', 'put keys and text in double quotes, each on one line'];
const EXPECTED_MORE: Advice = ['a key or value is missing here', 'add it, or remove the comma before this'];

const ADVICE: Partial<Record<ReturnType<typeof printParseErrorCode>, Advice>> = {
  PropertyNameExpected: EXPECTED_MORE,
  ValueExpected: EXPECTED_MORE,
  ColonExpected: ['a colon is missing before this', 'add `:` after the key'],
  CommaExpected: ['a comma is missing before this', 'add `,` after the previous value'],
  CloseBraceExpected: ['a `{` is not closed', 'add the closing `}`'],
  CloseBracketExpected: ['a `[` is not closed', 'add the closing `]`'],
  EndOfFileExpected: [
    'the definition has ended before this',
    'remove this, or the bracket that ends it early',
  ],
  InvalidCommentToken: ['JSON has no comments', 'remove it, or write the definition in YAML'],
  InvalidEscapeCharacter: ['a backslash starts an escape in JSON', 'write `\\\\` for a backslash'],
};

/** Valid JSON is valid YAML, so one tree serves both. This only words JSON's own errors. */
export function parseJson(source: string, report: Report): Node | null {
  try {
    JSON.parse(source);
  } catch {
    return reportErrors(source, report);
  }
  return parseYaml(source, report, true);
}

/** `JSON.parse` stops at the first error, and often does not say where it is. */
function reportErrors(source: string, report: Report): null {
  let lastLine = -1;
  const onError = (error: ParseErrorCode, offset: number, _length: number, line: number): void => {
    if (line > lastLine) report.error({ offset }, ...(ADVICE[printParseErrorCode(error)] ?? UNEXPECTED));
    lastLine = line;
  };
  try {
    visit(source, { onError }, { disallowComments: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    report.error({ offset: 0 }, 'the file nests too deeply to read', 'flatten it');
  }
  if (report.diagnostics.length === 0) report.error({ offset: 0 }, ...UNEXPECTED);
  return null;
}
