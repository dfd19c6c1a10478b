/** Reads a definition that came from the Studio, a tool or a command. */
import type { SourceFile } from '../definition/folder.ts';
import { readDefinition } from '../definition/read.ts';
import type { Definition } from '../engine/form.ts';
import { importSiteTypes, type SiteTypes } from '../fields/custom/site-types.ts';
import type { Diagnostic, Position } from '../syntax/diagnostic.ts';
import { runApart } from './apart.ts';
import { harmOf, type Answered } from './harm.ts';
import { runTests } from './run-tests.ts';

interface Wanted {
  /** Run the definition's own `tests`. */
  tests?: boolean;
  /** Make its pages, and refuse it if that is slow. */
  cost?: boolean;
  /** Find what it would do to the answers of these versions. */
  answered?: Answered;
}

export interface Examined {
  /** Absent when any of `diagnostics` is an error. */
  definition?: Definition;
  diagnostics: Diagnostic[];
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
}

/** In the thread of `examine`. */
export async function examineHere({ source, typesCode, tests, cost, answered }: Task): Promise<Examined> {
  const types = await importSiteTypes(typesCode);
  const reading = readDefinition(source.text, source.file, types);
  const { definition, diagnostics, locate } = reading;
  const slow =
    cost && definition ? (await import('./page-cost.ts')).pageCostFaults(definition, types, source.file) : [];
  return {
    definition: slow.length > 0 ? undefined : definition,
    diagnostics: [...slow, ...diagnostics],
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
): Promise<Examined> {
  return runApart(import.meta.url, examineHere, { ...wanted, source: { file, text }, typesCode: types.code });
}
