/** One short submission that a form accepts, as a sender would write it. */
import { holdListsHere, runWithContents } from '../check/contents-apart.ts';
import { bytesOfList } from '../fields/list/option-list.ts';
import type { Definition } from '../engine/form.ts';
import { isRecord, listOf } from '../engine/input.ts';
import { judge } from '../engine/judge.ts';
import type { Answers } from '../engine/submission.ts';
import type { Slot, Verdict } from '../engine/verdict.ts';
import { Refusal } from '../errors/refusal.ts';
import { importSiteTypes, type SiteTypes } from '../fields/custom/site-types.ts';
import { isFileField } from '../fields/file/accept.ts';
import { engineFor } from '../fields/server-engine.ts';
import { localise } from '../i18n/localise.ts';
import { createAnswerer } from './answers.ts';
import { sampleFileFor } from './files.ts';
import { seededRandom } from './random.ts';
import type { Sample } from './sampler.ts';

export interface SampleFile {
  name: string;
  base64: string;
}

/** A JSON body or, where the form insists on a file, the parts of a multipart one. */
export type Example = { answers: Answers } | { parts: [name: string, value: string | SampleFile][] };

const TRIES = 12;
const SECONDS = 10;
/** Beyond the required ones, to show how answers are written. */
const FIRST_ANSWERS = 3;

const fileFor: Sample['fileFor'] = (field) => {
  const { name = 'none', type = '', size = 0 } = (isFileField(field) && sampleFileFor(field)) || {};
  return { id: 'sample', name, type, size };
};

function answeredIn({ slots }: Verdict): Slot[] {
  return [...slots.values()].filter(({ value, field }) => value !== undefined && !field.value);
}

function answersOf(slots: Slot[]): Answers {
  return Object.fromEntries(
    slots.filter(({ scope }) => !scope.outer).map(({ path, value }) => [path, value!]),
  );
}

/** Nothing where no sample file will do, or a name cannot be written as a part's. */
function inParts(slots: Slot[]): Example | undefined {
  const parts: [string, string | SampleFile][] = [];
  for (const { field, path, value, instances } of slots) {
    if (instances) continue;
    if (isFileField(field)) {
      const file = sampleFileFor(field);
      if (!file) return undefined;
      parts.push([path, { name: file.name, base64: file.content.toString('base64') }]);
    } else if (isRecord(value)) {
      for (const [row, cell] of Object.entries(value))
        parts.push([`${path}.${row}`, `${cell as string | number}`]);
    } else for (const item of listOf(value)) parts.push([path, String(item)]);
  }
  return parts.some(([name]) => /[=\\]/.test(name)) ? undefined : { parts };
}

/** In the thread of `exampleFor`. */
export async function exampleHere(task: {
  definition: Definition;
  typesCode?: string;
}): Promise<Example | undefined> {
  const types = await importSiteTypes(task.typesCode);
  await holdListsHere([task.definition]);
  const now = Date.now();
  const answer = createAnswerer(task.definition, types);
  const verdictOn = (answers: Answers): Verdict =>
    judge(engineFor(types), localise(task.definition), answers, now);
  let secondBest: Example | undefined;
  for (let seed = 0; seed < TRIES; seed++) {
    const whole = verdictOn(answer({ random: seededRandom(`${seed}`), number: 1, mood: 0.8, fileFor }, now));
    const wanted = answeredIn(whole).filter(
      ({ required, field }, index) => required || (index < FIRST_ANSWERS && !isFileField(field)),
    );
    const verdict = [verdictOn(answersOf(wanted)), whole].find(({ faults }) => faults.length === 0);
    if (!verdict) continue;
    // The server chooses a condition, whatever is sent.
    const slots = answeredIn(verdict).filter(({ field }) => !field.isBalanced);
    if (slots.some(({ field }) => isFileField(field))) secondBest ??= inParts(slots);
    else if (slots.length === 0) secondBest = { answers: {} };
    else return { answers: answersOf(slots) };
  }
  return secondBest;
}

/** By the hour, since rules may name today's date. */
const found = new WeakMap<Definition, { hour: string; example: Promise<Example | undefined> }>();

/** Nothing where made-up answers do not meet the form's rules. An author's rules can make the search long. */
export function exampleFor(definition: Definition, { code }: SiteTypes): Promise<Example | undefined> {
  const hour = new Date().toISOString().slice(0, 13);
  if (found.get(definition)?.hour !== hour) {
    const search = runWithContents(
      import.meta.url,
      exampleHere,
      { definition, typesCode: code },
      bytesOfList,
      SECONDS,
    );
    const example = search.catch((error: unknown) => {
      // The thread was too busy, which says nothing of this form.
      if (error instanceof Refusal && error.status === 503) found.delete(definition);
      return undefined;
    });
    found.set(definition, { hour, example });
  }
  return found.get(definition)!.example;
}
