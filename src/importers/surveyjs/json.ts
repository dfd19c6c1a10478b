/** Opens a survey's JSON in bounded time and depth. */
import { isUtf8 } from 'node:buffer';
import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
import { isRecord } from '../../engine/input.ts';

const FILE_MEGABYTES = 10;
/** In levels of JSON. Each nested panel takes two. */
const MAX_DEPTH = 100;

export function decodeSurvey(bytes: Uint8Array): string {
  if (bytes.length > FILE_MEGABYTES * 1_000_000)
    throw new Error(`The survey is larger than ${FILE_MEGABYTES} MB. Remove the pictures that it holds.`);
  if (!isUtf8(bytes)) throw new Error('The survey is not UTF-8 text. Save it again with the encoding UTF-8.');
  return new TextDecoder().decode(bytes);
}

/** `JSON.parse` often does not say where a fault is, and takes a depth that no later step could walk. */
function checkSyntax(text: string): void {
  let depth = 0;
  const enter: JSONVisitor['onArrayBegin'] = (_offset, _length, line) => {
    if (++depth > MAX_DEPTH)
      throw new Error(`The survey nests deeper than ${MAX_DEPTH} levels on line ${line + 1}. Flatten it.`);
  };
  const leave = (): number => depth--;
  const onError: JSONVisitor['onError'] = (code, _offset, _length, line, column) => {
    const fault = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new Error(`This is not valid JSON: ${fault} on line ${line + 1}, column ${column + 1}.`);
  };
  const nesting = { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave };
  visit(text, { ...nesting, onError }, { disallowComments: true });
}

export function parseSurvey(text: string): Record<string, unknown> {
  if (/^\s*```/.test(text))
    throw new Error('The survey is inside a code fence. Remove the lines of backticks.');
  checkSyntax(text);
  const json: unknown = JSON.parse(text);
  const isFilled = (list: unknown): boolean => Array.isArray(list) && list.length > 0;
  if (isRecord(json) && [json.pages, json.elements, json.questions].some(isFilled)) return json;
  throw new Error('This is not a SurveyJS survey: it has no `pages`, `elements` or `questions`.');
}
