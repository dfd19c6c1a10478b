import { isError } from '../syntax/diagnostic.ts';
import { NO_TIME_ZONE } from '../definition/expression/time-zone.ts';
import { readDefinition, type ReadResult } from '../definition/read.ts';
import { isRecord, listOf } from '../engine/input.ts';
import {
  behaviour,
  NEVER,
  type Counts,
  type Holder,
  type Imported,
  type Tally,
  type YamlMap,
  type Ledger,
} from './imported.ts';
import { locateErrors, PART_LISTS } from './locate-errors.ts';
import { printForm } from './print.ts';
import { repair } from './repair.ts';
import { hasAnswer } from './ask-type.ts';
import { filesIn } from '../syntax/referred-files.ts';

/** One repair can uncover another error, but each makes the form smaller, so real forms need only a few. */
const MAX_ROUNDS = 100;

export interface Written {
  text: string;
  /** Those of the import's files that the text refers to. */
  files: Map<string, Uint8Array>;
  source: Tally;
  carried: Tally;
}

function partsOf(part: YamlMap): YamlMap[] {
  const children = [...PART_LISTS].flatMap((list) => listOf(part[list])).filter(isRecord);
  return [part, ...children.flatMap(partsOf)];
}

function countCarried(form: YamlMap, { added, broken, conditionHolders, questionCounts }: Ledger): Counts {
  const parts = partsOf(form);
  const isQuestion = (part: YamlMap): boolean => hasAnswer(part) && !part.fields;
  const guarded = new Set(parts.filter(({ when }) => when && when !== NEVER));
  const holders = new Set(conditionHolders.flat());
  const carriedLists = conditionHolders.filter((maps) => maps.every((map) => guarded.has(map)));
  const single = [...guarded].filter((part) => !added.conditions.has(part) && !holders.has(part));
  return {
    questions: parts
      .filter((part) => isQuestion(part) && !added.questions.has(part) && !broken.has(part))
      .reduce((total, part) => total + (questionCounts.get(part) ?? 1), 0),
    conditions: single.length + carriedLists.length,
  };
}

function withRules({ questions, conditions }: Counts, rules: Ledger['rules']): Tally {
  const calculations = rules.filter(({ kind }) => kind === 'calculations').length;
  return { questions, conditions: conditions + rules.length - calculations, calculations };
}

function tally({ form, ledger, source }: Imported): Omit<Written, 'text' | 'files'> {
  const parts = new Set(partsOf(form));
  const isKept = ([map, key]: Holder): boolean => parts.has(map) && map[key] !== undefined;
  const kept = ledger.rules.filter(({ holders }) => holders?.every(isKept));
  return { source: withRules(source, ledger.rules), carried: withRules(countCarried(form, ledger), kept) };
}

function readBack(text: string, { files = new Map() }: Imported): ReadResult {
  return readDefinition(text, 'imported.yaml', undefined, filesIn(files));
}

/** Aliases come last, since a repair must find each error at its own field. They count toward the size limit. */
function withAliases(text: string, imported: Imported): string {
  const {
    form,
    ledger: { losses, listNames },
  } = imported;
  const shared = listNames.size ? printForm(form, losses, listNames) : text;
  return shared === text || !readBack(shared, imported).definition ? text : shared;
}

/** Prints the form, repairing it until it passes every check. Each repair adds a loss to the ledger. */
export function writeDefinition(imported: Imported): Written {
  const { form, ledger } = imported;
  for (let round = 1; ; round++) {
    const text = printForm(form, ledger.losses);
    const { diagnostics, referred } = readBack(text, imported);
    const errors = diagnostics.filter(isError);
    if (errors.length === 0) {
      const noZone = diagnostics.find(({ message }) => message === NO_TIME_ZONE);
      if (noZone)
        ledger.lose(form, behaviour(NO_TIME_ZONE, `the original used each device's clock; ${noZone.fix}`));
      const files = new Map(referred!.keys().map((name) => [name, imported.files!.get(name)!]));
      return {
        text: withAliases(noZone ? printForm(form, ledger.losses) : text, imported),
        files,
        ...tally(imported),
      };
    }
    if (round === MAX_ROUNDS) throw new Error(`The form cannot be imported: ${errors[0]!.message}.`);
    const located = locateErrors(text, form, errors);
    // A condition may be at fault only because a field that it names is, so conditions wait.
    const causes = located.filter(({ key }) => key !== 'when');
    const due = Map.groupBy(causes.length > 0 ? causes : located, ({ part }) => part.value);
    for (const [first] of due.values()) repair(first!, ledger);
  }
}
