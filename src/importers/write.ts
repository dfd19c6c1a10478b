import { isError, type Diagnostic } from '../syntax/diagnostic.ts';
import { readDefinition } from '../definition/read.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { NEVER, type DraftMap, type Imported, type Ledger } from './draft.ts';
import { locateFlaws } from './locate.ts';
import { printDraft } from './print.ts';
import { repair } from './repair.ts';

/** One repair can uncover another error, but each makes the draft smaller, so real forms need only a few. */
const MAX_ROUNDS = 100;

export interface Written {
  text: string;
  carried: Imported['source'];
}

function partsOf(part: DraftMap): DraftMap[] {
  const children = [part.pages, part.fields, part.options, part.thanks].flatMap(listOf).filter(isRecord);
  return [part, ...children.flatMap(partsOf)];
}

function countCarried(form: DraftMap, { added, spread, worth }: Ledger): Written['carried'] {
  const parts = partsOf(form);
  const asks = (part: DraftMap): boolean => !!part.type && part.type !== 'note' && !part.fields;
  const guarded = new Set(parts.filter(({ when }) => when && when !== NEVER));
  const holders = new Set(spread.flat());
  const single = [...guarded].filter((part) => !added.conditions.has(part) && !holders.has(part));
  return {
    questions: parts
      .filter((part) => asks(part) && !added.questions.has(part))
      .reduce((total, part) => total + (worth.get(part) ?? 1), 0),
    conditions: single.length + spread.filter((maps) => maps.every((map) => guarded.has(map))).length,
  };
}

function errorsIn(text: string): Diagnostic[] {
  return readDefinition(text, 'imported.yaml').diagnostics.filter(isError);
}

/** Aliases come last, since a repair must find each error at its own field. They count toward the size limit. */
function withAliases(text: string, form: DraftMap, { losses, listNames }: Ledger): string {
  const shared = listNames.size ? printDraft(form, losses, listNames) : text;
  return shared === text || errorsIn(shared).length ? text : shared;
}

/** Prints a draft, repairing it until it passes every check. Each repair adds a loss to the ledger. */
export function writeDefinition({ form, ledger }: Imported): Written {
  for (let round = 1; ; round++) {
    const text = printDraft(form, ledger.losses);
    const errors = errorsIn(text);
    if (errors.length === 0)
      return { text: withAliases(text, form, ledger), carried: countCarried(form, ledger) };
    if (round === MAX_ROUNDS) throw new Error(`The form cannot be imported: ${errors[0]!.message}.`);
    const flaws = locateFlaws(text, form, errors);
    // A condition may be at fault only because a field that it names is, so conditions wait.
    const causes = flaws.filter(({ key }) => key !== 'when');
    const due = Map.groupBy(causes.length > 0 ? causes : flaws, ({ part }) => part.value);
    for (const [first] of due.values()) repair(first!, ledger);
  }
}
