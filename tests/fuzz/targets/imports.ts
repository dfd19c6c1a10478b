import assert from 'node:assert/strict';
import type { Imported } from '../../../src/importers/imported.ts';
import { writeDefinition } from '../../../src/importers/write.ts';
import type { Stage } from '../stage.ts';
import { tryDefinition } from './definitions.ts';

/** A sentence of the importer's own, as against a slip of its code or an error from a library. */
function isRefusal(error: unknown): boolean {
  if (!(error instanceof Error) || error.constructor !== Error) return false;
  return error.message.endsWith('.') && /^\s+at .*/m.exec(error.stack!)![0].includes('/src/importers/');
}

/** An importer says why it cannot take a file, or else writes a definition that works. */
export async function tryImport(stage: Stage, read: () => Imported | Promise<Imported>): Promise<boolean> {
  let text: string;
  try {
    text = writeDefinition(await read()).text;
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
  assert.doesNotMatch(text, /\[native code]|\[object \w+]/);
  assert.ok(await tryDefinition(stage, text, 'imported.yaml'), 'The reader refused what was imported');
  return true;
}
