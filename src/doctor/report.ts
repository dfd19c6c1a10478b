import { styleText } from 'node:util';
import { countFailures, type Diagnosis } from './diagnose.ts';

const MARKS = { ok: ['green', 'ok  '], warn: ['yellow', 'warn'], fail: ['red', 'FAIL'] } as const;
const INDENT = ' '.repeat(6);

/** Findings quote the page, which must not be able to drive the terminal. */
function printable(text: string): string {
  return text.replaceAll(/[^\P{Cc}\n]/gu, '\uFFFD').replaceAll('\n', `\n${INDENT}`);
}

export function formatReport(diagnosis: Diagnosis): string {
  const lines = Object.entries(diagnosis).flatMap(([check, findings]) =>
    findings.map(({ level, message, fix }) => {
      const [colour, mark] = MARKS[level];
      return `${styleText(colour, mark)}  ${check}: ${printable(fix ? `${message}\nFix: ${fix}` : message)}`;
    }),
  );
  const failures = countFailures(diagnosis);
  const verdict = failures
    ? `${failures} ${failures === 1 ? 'problem stops' : 'problems stop'} the tools.`
    : 'Found nothing that stops the tools. This check runs no scripts and does not verify Google’s signature on a token.';
  return [...lines, '', verdict].join('\n');
}
