/** An import, its report or a copy can take seconds, so each is made in the thread for untrusted text. */
import { runApart } from '../../check/apart.ts';
import type { SourceFile } from '../../definition/folder.ts';
import { adopted, type Adoption } from '../../editing/adopt.ts';
import { nameIn } from '../../editing/name-in.ts';
import { Refusal } from '../../errors/refusal.ts';
import { importFile } from '../../importers/import-file.ts';
import { groupsIn } from '../../importers/comments.ts';
import type { Group } from '../../importers/report.ts';
import { writeDefinition, type Written } from '../../importers/write.ts';
import { labelsOfPlaces } from './place-labels.ts';

export interface Import extends Written {
  name: string;
  hasLosses: boolean;
}

export interface Report {
  groups: Group[];
  /** By a place in the source, the wording of what it became. */
  labels: Map<string, string>;
}

interface Upload extends Adoption {
  file: string;
  bytes: Uint8Array;
}

const BUGS = [TypeError, ReferenceError, RangeError];

/** What the thread throws is a plain error, whose message tells the author the cause. */
function refuse(error: unknown): never {
  if (error instanceof Refusal || BUGS.some((kind) => error instanceof kind)) throw error;
  throw new Refusal(400, (error as Error).message);
}

export async function importHere({ file, bytes, ...adoption }: Upload): Promise<Import> {
  const imported = await importFile(Buffer.from(bytes), file);
  const { text, files, source, carried } = writeDefinition(imported);
  const made = { file: 'imported.yaml', text };
  return {
    text: adopted(made, adoption),
    name: adoption.name || (nameIn(made) ?? 'form'),
    files,
    source,
    carried,
    hasLosses: imported.ledger.losses.length > 0,
  };
}

export function copyHere({ source, ...adoption }: Adoption & { source: SourceFile }): string {
  return adopted(source, adoption);
}

export function importApart(upload: Upload): Promise<Import> {
  return runApart(import.meta.url, importHere, upload).catch(refuse);
}

export function copyApart(source: SourceFile, adoption: Adoption): Promise<string> {
  return runApart(import.meta.url, copyHere, { source, ...adoption }).catch(refuse);
}

export function reportHere(text: string): Report {
  const groups = groupsIn(text);
  const places = groups.flatMap(({ findings }) => findings.map(({ place }) => place));
  return { groups, labels: labelsOfPlaces(text, places) };
}

export function reportApart(text: string): Promise<Report> {
  return runApart(import.meta.url, reportHere, text);
}
