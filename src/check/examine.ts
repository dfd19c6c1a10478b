/** Reads a definition that came from the Studio, a tool or a command. */
import type { SourceFile } from '../definition/folder.ts';
import { readDefinition } from '../definition/read.ts';
import type { Definition } from '../engine/form.ts';
import { importSiteTypes, type SiteTypes } from '../fields/custom/site-types.ts';
import type { Diagnostic, Position } from '../syntax/diagnostic.ts';
import { holdListsHere, runWithContents } from './contents-apart.ts';
import { EMPTY_SHELF, filesOnShelf, type FileShelf, type ShelfIndex } from './file-shelf.ts';
import { harmOf, type Answered } from './harm.ts';
import { runTests } from './run-tests.ts';
import type { Contents } from '../engine/referred.ts';
import { bytesOfList } from '../fields/list/option-list.ts';

interface Wanted {
  /** Run the definition's own `tests`. */
  tests?: boolean;
  /** Make its pages, and refuse it if that is slow. */
  cost?: boolean;
  /** Find what it would do to the answers of these versions. */
  answered?: Answered;
  /** Give back the bytes of its files. */
  contents?: boolean;
}

export interface Examined {
  /** Absent when any of `diagnostics` is an error. */
  definition?: Definition;
  diagnostics: Diagnostic[];
  /** The digest of each file that was found, by name, whatever faults the text has. */
  referred: Map<string, string>;
  contents?: Contents;
  /** Where it names its workspace, or would. */
  workspaceAt?: Position;
  /** How many tests it has. */
  tests: number;
  /** Of those tests, if they were run. */
  failures: Diagnostic[];
  harm: Diagnostic[];
}

interface Task extends Wanted {
  source: SourceFile;
  typesCode?: string;
  shelf: ShelfIndex;
}

/** In the thread of `examine`. */
export async function examineHere(task: Task): Promise<Examined> {
  const { source, typesCode, shelf, tests, cost, answered, contents } = task;
  const types = await importSiteTypes(typesCode);
  const reading = readDefinition(source.text, source.file, types, filesOnShelf(shelf));
  const { definition, diagnostics, locate } = reading;
  if (answered) await holdListsHere([...answered.versions, answered.live]);
  const slow =
    cost && definition ? (await import('./page-cost.ts')).pageCostFaults(definition, types, source.file) : [];
  return {
    definition: slow.length > 0 ? undefined : definition,
    diagnostics: [...slow, ...diagnostics],
    referred: reading.referred ?? new Map<string, string>(),
    contents: contents ? reading.contents : undefined,
    workspaceAt: definition && locate?.(definition, 'workspace'),
    tests: reading.tests?.length ?? 0,
    failures: tests ? runTests(reading, types) : [],
    harm: answered ? harmOf(reading, answered) : [],
  };
}

export function examine(
  { file, text }: SourceFile,
  types: SiteTypes,
  wanted: Wanted = {},
  { load, ...shelf }: FileShelf = EMPTY_SHELF,
): Promise<Examined> {
  const task = { ...wanted, source: { file, text }, typesCode: types.code, shelf };
  return runWithContents(
    import.meta.url,
    examineHere,
    task,
    async (digest) => (await load(digest)) ?? bytesOfList(digest),
  );
}
