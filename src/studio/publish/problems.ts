/** The checker's findings as the builder says them: by question and setting, not by line and key. */
import { runApart } from '../../check/apart.ts';
import type { SourceFile } from '../../definition/folder.ts';
import type { Format } from '../../definition/format.ts';
import { readDocument } from '../../editing/document/index.ts';
import type { Diagnostic } from '../../syntax/diagnostic.ts';
import { problemInWords, problemPlace } from '../builder/model/problem-words.ts';

interface Findings {
  source: SourceFile;
  diagnostics: Diagnostic[];
  format: Format;
}

/** More than a page lists. Finding a place takes a pass over the text. */
const MOST_WORDED = 100;

/** In the thread of `problemsInWords`. */
export function problemsHere({ source, diagnostics, format }: Findings): string[] {
  const reading = readDocument(source);
  return diagnostics.map((diagnostic, index) => {
    const { line, column, message, fix } = diagnostic;
    const byLine = `Line ${line}: ${message}; ${fix}.`;
    if (reading.fault || index >= MOST_WORDED) return byLine;
    const path = reading.pathAt(line, column);
    // Tests are written only in the text.
    if (path[0] === 'tests') return byLine;
    const words = problemInWords({ ...diagnostic, path }, reading.value, format);
    return `${problemPlace(path, reading.value)} – ${words}`.replaceAll('`', '’');
  });
}

export async function problemsInWords(findings: Findings): Promise<string[]> {
  return findings.diagnostics.length > 0 ? runApart(import.meta.url, problemsHere, findings) : [];
}
