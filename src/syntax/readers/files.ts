/** Keys whose value names a file beside the definition. */
import { posix } from 'node:path';
import { LIMITS } from '../../engine/limits.ts';
import type { ReferredFile } from '../../engine/referred.ts';
import type { Node } from '../node.ts';
import { code, count, either } from '../phrases.ts';
import { digestOf, type FileFault } from '../referred-files.ts';
import type { Report } from '../report.ts';
import type { FileKind } from './control.ts';
import { megabytes } from './sizes.ts';
import { text, type ValueReader } from './values.ts';

/** Windows allows none of these in a name, and a site must be checked out anywhere. */
const UNPORTABLE = /[\p{Cc}\\:*?"<>|]/u;

/** One spelling for `./a/../b.png` and `b.png`, and for an accent as macOS and Linux write it. */
export function tidyName(written: string): string {
  return posix.normalize(written.normalize());
}

/** Why a tidied name cannot be that of a file of this kind. */
export function nameFault(name: string, { noun, extensions }: FileKind): FileFault | undefined {
  const relative = `name it from the definition’s folder, such as ${code(`files/${noun}${extensions[0]}`)}`;
  if (name.startsWith('/') || /^[a-z][a-z\d+.-]*:/i.test(name))
    return { problem: 'is not named relative to the definition', fix: relative };
  const [character] = UNPORTABLE.exec(name) ?? [];
  if (character)
    return {
      problem: `has ${code(character)} in its name`,
      fix: 'leave it out, and put `/` between folders',
    };
  if (name.split('/').some((part) => part.startsWith('.') && part !== '..'))
    return {
      problem: 'is hidden, or is in a hidden folder',
      fix: 'use a name that does not start with a dot',
    };
  if (Buffer.byteLength(name) > LIMITS.referredNameBytes)
    return { problem: 'has too long a name', fix: `keep to ${LIMITS.referredNameBytes} bytes` };
  if (!extensions.includes(posix.extname(name).toLowerCase()))
    return { problem: `is not a ${noun}`, fix: `use a file whose name ends in ${either(extensions)}` };
  return undefined;
}

export function sizeFault(size: number, { noun, maxBytes }: FileKind): FileFault | undefined {
  if (size === 0) return { problem: 'is empty', fix: 'save it again' };
  if (size <= maxBytes) return undefined;
  return {
    problem: `has ${count(size)} bytes`,
    fix: `keep a ${noun} to the limit of ${megabytes(maxBytes)}`,
  };
}

function formFault({ files }: Report): FileFault | undefined {
  if (files.digests.size > LIMITS.referredFiles)
    return { problem: 'is one too many', fix: `keep a form to ${count(LIMITS.referredFiles)} files` };
  if (files.bytes <= LIMITS.referredBytes) return undefined;
  const problem = `takes the form’s files over the limit of ${megabytes(LIMITS.referredBytes)}`;
  return { problem, fix: 'make them smaller, or split the form' };
}

/** Adds the file to the reading. Past a limit of the whole form, no more are opened. */
function take(name: string, kind: FileKind, report: Report): FileFault | undefined {
  const { files } = report;
  const fault = nameFault(name, kind) ?? formFault(report);
  if (fault || files.digests.has(name)) return fault;
  const found = files.source(name, kind.maxBytes);
  if (!(found instanceof Uint8Array)) return 'size' in found ? sizeFault(found.size, kind) : found;
  const wrongSize = sizeFault(found.length, kind);
  if (wrongSize) return wrongSize;
  const digest = digestOf(found);
  if (!files.contents.has(digest)) files.bytes += found.length;
  files.digests.set(name, digest);
  files.contents.set(digest, found);
  return formFault(report);
}

export function reportFile(node: Node, report: Report, name: string, { problem, fix }: FileFault): null {
  return report.error(node, `the file ${code(name)} ${problem}`, fix);
}

/** Afterwards `report.files.contents` has its bytes. */
export function referredFile(kind: FileKind): ValueReader<ReferredFile> {
  return {
    schema: { type: 'string' },
    control: { kind: 'file', ...kind },
    read(node, report, key) {
      const written = text.read(node, report, key);
      if (written === null) return null;
      const name = tidyName(written);
      const fault = take(name, kind, report);
      if (fault) return reportFile(node, report, written, fault);
      return { name, digest: report.files.digests.get(name)! };
    },
  };
}
