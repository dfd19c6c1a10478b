/** Gives `survey-core` and the imported form the same random answers, and compares what is shown, calculated and refused. */
import type { Model } from 'survey-core';
import { listOf, type Input } from '../../../src/engine/input.ts';
import { judge } from '../../../src/engine/judge.ts';
import { applies, type Slot, type Verdict } from '../../../src/engine/verdict.ts';
import { SERVER_ENGINE } from '../../../src/fields/server-engine.ts';
import { localise } from '../../../src/i18n/localise.ts';
import type { Loss, YamlMap } from '../../../src/importers/imported.ts';
import { constantsIn, localDay, picker, type Pick } from './answers.ts';
import { convert, type Converted } from './convert.ts';
import { CHANGES_ANSWER, excuses, type Aspect } from './excuses.ts';
import { pair, pathOf, type Pairing } from './pairing.ts';
import { walk, type Asked, type Observed } from './walk.ts';

export interface Difference {
  aspect: Aspect;
  path: string;
  original: unknown;
  imported: unknown;
  /** The line of the report that tells of it, if there is one. */
  cause?: string;
  input: Input;
}

export interface Comparison {
  /** By aspect, how many results were compared. */
  compared: Record<Aspect, number>;
  hidden: number;
  refused: number;
  /** The first difference of each aspect of each field. */
  reported: Difference[];
  unreported: Difference[];
}

/** A result as a calculated field would hold it. */
function plain(value: unknown): unknown {
  if (value instanceof Date) return isNaN(value.getTime()) ? undefined : localDay(value);
  return value === null || value === '' || Number.isNaN(value) ? undefined : value;
}

/** SurveyJS works in binary fractions, and stores a choice of 5 as a number. */
function isSame(original: unknown, imported: unknown): boolean {
  if (typeof original !== 'number' || imported === undefined) return String(original) === String(imported);
  return Math.abs(original - Number(imported)) <= 1e-9 * Math.max(1, Math.abs(original));
}

function near(constants?: string[]): string[] | undefined {
  return constants?.flatMap((each) => (isFinite(Number(each)) ? [each, String(Number(each) + 1)] : each));
}

/** The site around a survey sets the variables that no question has. Here the link does. */
function drawVariables(
  { form, ledger }: Converted,
  constants: Map<string, string[]>,
  pick: Pick,
): [Input, YamlMap] {
  const input: Input = {};
  const variables: YamlMap = {};
  for (const field of (form.pages as YamlMap[])[0]!.fields as YamlMap[]) {
    const name = /^\{([^.[]+)\}$/.exec(ledger.placeOf(field) ?? '')?.[1];
    const value = name && pick([undefined, ...(near(constants.get(name.toLowerCase())) ?? ['true'])]);
    if (value) input[field.key as string] = variables[name] = value;
  }
  return [input, variables];
}

class Comparer {
  readonly result: Comparison = {
    compared: { shown: 0, offered: 0, calculated: 0, refused: 0, ending: 0 },
    hidden: 0,
    refused: 0,
    reported: [],
    unreported: [],
  };
  readonly #converted: Converted;
  readonly #pairing: Pairing;
  readonly #losses: Map<YamlMap, Loss[]>;
  readonly #checks: YamlMap[];
  readonly #listed = new Set<string>();
  /** In this run, the keys whose answers differ, and the line of the report that says why. */
  #apart = new Map<string, string>();
  #input: Input = {};

  constructor(converted: Converted, pairing: Pairing) {
    this.#converted = converted;
    this.#pairing = pairing;
    this.#losses = Map.groupBy(converted.ledger.losses, ({ subject }) => subject);
    this.#checks = [...pairing.lineages.keys()].flatMap(({ checks }) => listOf(checks) as YamlMap[]);
  }

  start(input: Input): void {
    this.#input = input;
    const changed = this.#converted.ledger.losses.filter(({ cause }) => CHANGES_ANSWER.test(cause));
    this.#apart = new Map(changed.map(({ subject, cause }) => [subject.key as string, cause]));
  }

  /** The keys that the rules of these parts name. */
  #keysIn(parts: YamlMap[]): string[] {
    return parts.flatMap(({ when, value, required, assert }) =>
      [when, value, required, assert].join(' ').split(/[^\p{L}\d_]+/u),
    );
  }

  #causeOf(field: YamlMap, aspect: Aspect): string | undefined {
    const lineage = this.#pairing.lineages.get(field) ?? [field];
    const checks = aspect === 'refused' ? this.#checks.filter((check) => check.field === field.key) : [];
    const parts = [...lineage, ...(listOf(field.options) as YamlMap[]), ...checks];
    const own = parts.flatMap((part) => this.#losses.get(part) ?? []);
    // Of the form's own losses, only a trigger's or a removed check's can bear on a field.
    const isOwn = ({ subject, place }: Loss): boolean =>
      subject !== this.#converted.form ||
      place.startsWith('triggers') ||
      place.startsWith(pathOf(this.#converted.ledger.placeOf(field)));
    const told = own.find((loss) => isOwn(loss) && excuses(loss, aspect));
    return (
      told?.cause ??
      this.#keysIn(parts)
        .map((key) => this.#apart.get(key))
        .find(Boolean)
    );
  }

  note(
    aspect: Aspect,
    { field, path }: { field: YamlMap; path: string },
    original: unknown,
    imported: unknown,
  ): boolean {
    this.result.compared[aspect]++;
    if (isSame(original, imported)) return true;
    const cause = this.#causeOf(field, aspect);
    if (cause) this.#apart.set(field.key as string, cause);
    const name = `${aspect} ${path.replace(/\[\d+\]/g, '')} ${cause}`;
    if (!this.#listed.has(name)) {
      const input = JSON.parse(JSON.stringify(this.#input)) as Input;
      this.result[cause ? 'reported' : 'unreported'].push({ aspect, path, original, imported, cause, input });
    }
    this.#listed.add(name);
    return false;
  }

  /** A check waits while an answer that it names is at fault, and the form is refused all the same. */
  #isWaiting({ field, scope }: Slot): boolean {
    const keys = this.#keysIn(this.#checks.filter((check) => check.field === field.key));
    return keys.some((key) => (scope.slots.get(scope.prefix + key) ?? scope.slots.get(key))?.fault);
  }

  /** A group's own check shows on one of its questions, and SurveyJS shows it on the group. */
  #isOfGroup({ fault }: Slot, field: YamlMap): boolean {
    const { ledger } = this.#converted;
    const isOthers = (check: YamlMap): boolean =>
      check.field === field.key && !pathOf(ledger.placeOf(check)).startsWith(pathOf(ledger.placeOf(field)));
    return fault?.code === 'check' && this.#checks.some(isOthers);
  }

  question(seen: Observed, { slots }: Verdict): void {
    const { field, path, isShown, isRefused, choices, question } = seen;
    const slot = slots.get(path);
    if (field.type === 'hidden' || (!slot && path.includes('['))) return;
    if (field.display !== 'hidden') {
      if (!isShown) this.result.hidden++;
      if (!this.note('shown', seen, isShown, !!slot?.shown)) return;
    }
    if (!slot?.shown) return;
    if (field.type === 'calculated') this.note('calculated', seen, plain(question.value), slot.value);
    if (choices) {
      const values = slot.field
        .options!.map(({ value }) => value)
        .filter((value) => !slot.hiddenOptions?.includes(value));
      this.note(
        'offered',
        seen,
        [...new Set(choices.map((each) => each.trim()))].sort(),
        [...new Set(values)].sort(),
      );
    }
    if (isRefused) this.result.refused++;
    if (isRefused === undefined || field.type === 'file' || field.type === 'signature') return;
    if ((isRefused && !slot.fault && this.#isWaiting(slot)) || this.#isOfGroup(slot, field)) return;
    this.note('refused', seen, isRefused, !!slot.fault);
  }

  endings(model: Model, verdict: Verdict): void {
    const { form, ledger, definition } = this.#converted;
    (listOf(form.thanks) as YamlMap[]).forEach((field, index) => {
      const path = pathOf(ledger.placeOf(field));
      const [list, place] = path.split(/\W/) as [string, string?];
      if (!place) return;
      const original = model[list as 'completedHtmlOnCondition'][Number(place)]!.runCondition(
        model.getFilteredProperties(),
      );
      this.note('ending', { field, path }, original, applies(definition.thanks![index]!, verdict));
    });
  }
}

/** SurveyJS warns of each fault in a survey at each answer. */
function quietly<Result>(work: () => Result): Result {
  const { warn } = console;
  console.warn = () => undefined;
  try {
    return work();
  } finally {
    console.warn = warn;
  }
}

export function compareWithOriginal(original: object, runs: number, seed = 1): Comparison {
  const converted = convert(original);
  const pairing = pair(original, converted);
  // SurveyJS takes today's date from the machine.
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const localised = localise({ ...converted.definition, timezone });
  const comparer = new Comparer(converted, pairing);
  const constants = constantsIn(original);
  const pick = picker(seed);
  for (let run = 0; run < runs; run++) {
    const [input, variables] = drawVariables(converted, constants, pick);
    comparer.start(input);
    const onRefused = (asked: Asked): void => {
      const slot = judge(SERVER_ENGINE, localised, input).slots.get(asked.path);
      comparer.result.refused++;
      if (slot?.shown) comparer.note('refused', asked, true, !!slot.fault);
    };
    quietly(() => {
      const { model, observed } = walk({ pairing, constants, pick, onRefused }, input, variables);
      const verdict = judge(SERVER_ENGINE, localised, input);
      // In the order of asking here, so that a difference is known before those that follow from it.
      const order = new Map(Array.from(verdict.slots.keys(), (path, index) => [path, index]));
      const values = model.calculatedValues.flatMap(({ value }, index): Observed[] => {
        const field = pairing.fieldsAt.get(`calculatedValues[${index}]`)?.[0];
        return field
          ? [
              {
                field,
                path: field.key as string,
                question: { value } as Observed['question'],
                input,
                isShown: true,
              },
            ]
          : [];
      });
      const all = [...observed, ...values].sort(
        (a, b) => (order.get(a.path) ?? 0) - (order.get(b.path) ?? 0),
      );
      for (const seen of all) comparer.question(seen, verdict);
      comparer.endings(model, verdict);
    });
  }
  return comparer.result;
}
