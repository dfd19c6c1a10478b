import { parse } from 'node:path';
import { LIMITS } from '../engine/limits.ts';
import type { Report } from '../syntax/report.ts';
import { code } from '../syntax/phrases.ts';

/** Composed, because macOS and Linux can spell the same `café` in different code points. */
export function handleOf(file: string): string {
  return parse(file).name.normalize();
}

export function checkHandle(handle: string, report: Report): void {
  const start = { offset: 0 };
  const parts = handle.match(/[\p{L}\p{M}\p{N}_-]+/gu) ?? [];
  if (handle === '' || parts.join('.') !== handle) {
    const example = (parts.join('-') || 'survey') + parse(report.file).ext;
    const message = `the file name gives the handle ${code(handle)}, which cannot be part of a URL`;
    const fix = `rename the file with letters, digits, \`-\` and \`_\`, such as ${code(example)}`;
    report.error(start, message, fix);
  } else if (handle.length > LIMITS.keyLength) {
    const message = `the file name gives a handle of ${handle.length} characters`;
    report.error(start, message, `keep to the limit of ${LIMITS.keyLength}`);
  }
}
