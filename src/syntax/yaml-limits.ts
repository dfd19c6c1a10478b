/** Runs the YAML library in bounded time and memory. */
import { getHeapStatistics } from 'node:v8';
import { Composer, Lexer, Parser, type CST, type Document } from 'yaml';
import { MOST_ERRORS, type Report } from './report.ts';
import { count } from './phrases.ts';

export const MAX_DEPTH = 64;

/** A key, a value, a mark or a run of spaces. The densest real form of 2 MiB has about a million. */
const MAX_TOKENS = 1_500_000;
/** The library keeps up to 400 bytes for each, and the rest of the process needs room too. */
const HEAP_BYTES_PER_TOKEN = 1200;

/** The failsafe schema retypes nothing. Duplicates are found later, in linear time. */
const OPTIONS = { schema: 'failsafe', uniqueKeys: false } as const;

export function reportDepth(place: { offset: number }, report: Report): null {
  return report.error(place, `the file nests deeper than ${MAX_DEPTH} levels`, 'flatten it');
}

/** Counts without keeping anything, so that a refusal costs little. */
function fitsInMemory(source: string, report: Report): boolean {
  const affordable = Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_PER_TOKEN);
  const most = Math.min(MAX_TOKENS, affordable);
  // The library adds a token of its own before each plain value.
  if (source.length * 2 < most || new Lexer().lex(source).drop(most).next().done) return true;
  const fix = `split the form${most < MAX_TOKENS ? ', or give Node more memory with `--max-old-space-size`' : ''}`;
  report.error({ offset: 0 }, `the file has more than ${count(most)} keys, values and marks`, fix);
  return false;
}

/** Drives the parser by hand, to stop as soon as the nesting is too deep or the text is mostly errors. */
function tokenise(source: string, report: Report): CST.Token[] | null {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let errors = 0;
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      if (token.type === 'error') errors++;
    }
    if (parser.stack.length > MAX_DEPTH) return reportDepth(parser, report);
    if (errors > MOST_ERRORS) break;
  }
  return [...tokens, ...parser.end()];
}

/** The library makes an `Error` with a stack for every fault, and has no option to stop. */
function createComposer(): Composer {
  const composer = new Composer(OPTIONS);
  const record = Reflect.get(composer, 'onError') as (...fault: unknown[]) => void;
  let faults = 0;
  Reflect.set(composer, 'onError', (...fault: unknown[]) => {
    if (++faults <= MOST_ERRORS) record(...fault);
  });
  return composer;
}

/** The first two documents, with their own errors in them. Gives null for a text that is past a limit. */
export function compose(source: string, report: Report): Document.Parsed[] | null {
  const tokens = fitsInMemory(source, report) && tokenise(source, report);
  if (!tokens) return null;
  const [first, second] = createComposer().compose(tokens);
  return [first, second].filter((document) => document !== undefined);
}
