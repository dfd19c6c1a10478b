/** An import, its report or a copy can take seconds, so each is made in the thread for untrusted text. */
import { runApart } from '../../check/apart.ts';
import type { SourceFile } from '../../definition/folder.ts';
import { adopted, type Adoption } from '../../editing/adopt.ts';
import { nameIn } from '../../editing/name-in.ts';
import { Refusal } from '../../errors/refusal.ts';
import { importFile } from '../../importers/import-file.ts';
import type { Counts } from '../../importers/imported.ts';
import { lossesIn } from '../../importers/losses-in.ts';
import { writeDefinition } from '../../importers/write.ts';

export interface Import {
  text: string;
  name: string;
  source: Counts;
  carried: Counts;
  hasLosses: boolean;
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
  const { text, carried } = writeDefinition(imported);
  const made = { file: 'imported.yaml', text };
  return {
    text: adopted(made, adoption),
    name: adoption.name || (nameIn(made) ?? 'form'),
    source: imported.source,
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

/** The places of what was lost, by cause. */
export function causesHere(text: string): [cause: string, places: string[]][] {
  const byCause = Map.groupBy(lossesIn(text), ({ message }) => message);
  return Array.from(byCause, ([cause, losses]) => [cause, losses.map(({ place }) => place)]);
}

export function causesApart(text: string): Promise<ReturnType<typeof causesHere>> {
  return runApart(import.meta.url, causesHere, text);
}
