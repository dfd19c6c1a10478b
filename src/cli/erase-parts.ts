import { parseArgs } from 'node:util';
import type { DeletionServices } from '../results/erasure/finish.ts';
import { openErasable, type Erasable } from '../results/erasure/parts.ts';
import {
  eraseParts,
  findPart,
  planErasure,
  SELECTORS,
  staleParts,
  type Plan,
  type Selection,
} from '../results/erasure/plan.ts';
import { lastShift } from '../results/erasure/shifts.ts';
import { erasureWords } from '../results/erasure/words.ts';
import { whoseIs } from '../results/who.ts';
import type { Actor } from '../store/accounts/person.ts';
import { erasuresOf, type Erasure } from '../store/erasure/log.ts';
import type { Located } from '../store/erasure/wholes.ts';
import { quote } from './erase-lines.ts';

/** Nothing without any of the flags. citty keeps only the last of a flag that is repeated, which would leave the others unerased. */
export function selectionIn(rawArgs: string[]): Selection | undefined {
  const list = { type: 'string', multiple: true } as const;
  const { values } = parseArgs({
    args: rawArgs,
    strict: false,
    options: { answer: list, earlier: list, note: list },
  });
  if (!SELECTORS.some((selector) => values[selector])) return undefined;
  const names = (selector: keyof Selection): string[] =>
    (values[selector] ?? [])
      .flatMap((value) =>
        String(value)
          .normalize()
          .split(',')
          .map((name) => name.trim()),
      )
      .filter(Boolean);
  return { answer: names('answer'), earlier: names('earlier'), note: names('note') };
}

/** In words, and by the path that the flags take. */
function partName(entry: Pick<Erasure, 'kind' | 'part'>, { localised }: Erasable): string {
  return erasureWords(entry, localised.form) + (entry.kind === 'note' ? '' : ` (${entry.part})`);
}

function describe({ erasable, parts, calculated }: Plan): string {
  return [
    ...parts.map((each) => `  ${partName(each, erasable)}: ${quote(each.text)}`),
    ...calculated.map(
      ({ label, to }) => `  the calculated ${quote(label)} ${to ? `becomes ${quote(to)}` : 'goes too'}`,
    ),
  ].join('\n');
}

export async function erasePartsOf(
  services: DeletionServices,
  { id, form }: Located,
  asked: Selection,
  { revision, actor, isDry }: { revision?: string; actor: Actor; isDry: boolean },
): Promise<void> {
  const erasable = await openErasable(services.store, form, id);
  const log = await erasuresOf(services.store.db, id);
  const selection = { ...asked };
  let repeats = 0;
  for (const selector of SELECTORS) {
    selection[selector] = asked[selector].filter((name) => {
      const entry = log.findLast(
        ({ kind, part }) => part === name && (selector === 'answer' || kind === selector),
      );
      if (!entry || findPart(erasable, selector, name)) return true;
      console.log(`Already erased, at ${entry.at}: ${partName(entry, erasable)}.`);
      repeats += 1;
      return false;
    });
  }
  if (repeats > 0 && Object.values(selection).flat().length === 0) return;

  const plan = planErasure(erasable, selection);
  const goAhead = `${describe(plan)}\nTo erase that, run the command with --revision ${erasable.revision}`;
  if (isDry) {
    const whose = whoseIs(erasable.submission.answers, erasable.localised);
    console.log(
      `Would erase from ${id}${whose && `, by ${quote(whose)}`}:\n${goAhead} and without --dry-run.`,
    );
    return;
  }
  if (revision !== undefined && revision.trim() !== String(erasable.revision)) throw staleParts();
  const shift = revision === undefined && lastShift(log, selection);
  if (shift)
    throw new Error(
      `Nothing was erased: ${partName(shift, erasable)} was erased at ${shift.at}, and the later ones moved up. This would now erase:\n${goAhead}.`,
    );
  await eraseParts(services.store, plan, actor);
  for (const each of plan.parts) console.log(`Erased ${partName(each, erasable)} from ${id}.`);
}
