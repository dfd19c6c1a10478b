/** Erasing parts of a submission. The page that asks and the command show the plan that is then carried out. */
import { topKey } from '../../engine/paths.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Actor } from '../../store/accounts/person.ts';
import { eraseStoredParts, type PartsChange } from '../../store/erasure/parts.ts';
import type { Store } from '../../store/store.ts';
import { stripping, withDerived } from './history.ts';
import { submissionGone, textOf, titledLabel, type Erasable, type Part } from './parts.ts';
import { lossOf } from './remains.ts';

export const SELECTORS = ['answer', 'earlier', 'note'] as const;

/** `answer` takes the paths of answers and of instances. */
export type Selection = Record<(typeof SELECTORS)[number], string[]>;

export interface Plan {
  erasable: Erasable;
  /** All that goes: what was chosen, and what must go with it. */
  parts: Part[];
  /** `to` is empty where it goes. */
  calculated: { label: string; from: string; to: string }[];
  change: PartsChange;
}

export function selectorOf({ kind }: Pick<Part, 'kind'>): keyof Selection {
  return kind === 'instance' ? 'answer' : kind;
}

export function selectionOf(parts: Pick<Part, 'kind' | 'part'>[]): Selection {
  const selection: Selection = { answer: [], earlier: [], note: [] };
  for (const each of parts) selection[selectorOf(each)].push(each.part);
  return selection;
}

export function staleParts(): Refusal {
  return new Refusal(
    409,
    'The submission has changed since, so nothing was erased. Check it, and choose again.',
  );
}

/** An answer that an edit took out is still in the history. */
export function findPart({ parts }: Erasable, selector: keyof Selection, name: string): Part | undefined {
  const named = parts.filter(({ part }) => part === name);
  return (
    named.find((each) => selectorOf(each) === selector) ??
    (selector === 'answer' ? named.find(({ kind }) => kind === 'earlier') : undefined)
  );
}

function noSuchPart({ verdict, parts }: Erasable, selector: keyof Selection, name: string): Refusal {
  if (selector === 'answer' && verdict.slots.get(name)?.field.value)
    return new Refusal(400, `“${name}” is calculated. Erase the answers that it is worked out from.`);
  const what = { answer: 'answer', earlier: 'earlier answer', note: 'note' }[selector];
  const known = parts.filter((each) => selectorOf(each) === selector).map(({ part }) => part);
  const list = known.slice(0, 40).join(', ') + (known.length > 40 ? ', …' : '');
  return new Refusal(
    400,
    `This submission has no ${what} “${name}”. ${list ? `It has: ${list}.` : 'It has none.'}`,
  );
}

export function planErasure(erasable: Erasable, selection: Selection): Plan {
  const { submission, localised, versions, verdict, notes, revision } = erasable;
  const chosen = SELECTORS.flatMap((selector) =>
    selection[selector].map((name) => {
      const part = findPart(erasable, selector, name);
      if (!part) throw noSuchPart(erasable, selector, name);
      return part;
    }),
  );
  if (chosen.length === 0) throw new Refusal(400, 'Choose at least one thing to erase.');
  const namesOf = (selector: keyof Selection): string[] =>
    chosen.flatMap((each) => (selectorOf(each) === selector ? each.part : []));

  const { remains, paths, calculated } = lossOf(localised, submission, namesOf('answer'));
  const keys = withDerived(versions, [...paths.map(topKey), ...namesOf('earlier')]);
  const going: Selection = { answer: paths, earlier: keys, note: namesOf('note') };
  const parts = erasable.parts.filter((each) => going[selectorOf(each)].includes(each.part));
  const strip = stripping(versions, { version: submission.version, answers: remains.answers }, keys);
  const logged = parts.filter((each) => each.kind !== 'earlier' || chosen.includes(each));
  return {
    erasable,
    parts,
    calculated: calculated.map(({ path, value }) => {
      const slot = verdict.slots.get(path)!;
      return {
        label: titledLabel(slot),
        from: textOf(slot),
        to: value === undefined ? '' : textOf(slot, value),
      };
    }),
    change: {
      revision,
      parts: logged.map(({ kind, part }) => ({ kind, part })),
      answers: keys.length > 0 ? { remains, keys, strip } : undefined,
      notes: parts.flatMap(({ kind, part }) => (kind === 'note' ? notes[Number(part) - 1]!.seq : [])),
    },
  };
}

/** It is refused if the submission has changed since the plan was made. Call `finishErasures` next. */
export async function eraseParts({ db }: Store, { erasable, change }: Plan, actor: Actor): Promise<void> {
  const result = await eraseStoredParts(db, erasable.form, erasable.submission.id, change, actor);
  if (result === 'missing') throw submissionGone();
  if (result === 'stale') throw staleParts();
}
