/** Lines and columns count from 1. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends Position {
  severity: 'error' | 'warning';
  /** The cause. */
  message: string;
  fix: string;
}

/** One line that editors and terminals can link to its place. */
export function formatDiagnostic({ file, line, column, severity, message, fix }: Diagnostic): string {
  return `${file}:${line}:${column}: ${severity}: ${message}; ${fix}`;
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === 'error';
}

/** A diagnostic about a file or folder as a whole. */
export function aboutFile(
  severity: Diagnostic['severity'],
  file: string,
  message: string,
  fix: string,
): Diagnostic {
  return { severity, file, line: 1, column: 1, message, fix };
}
