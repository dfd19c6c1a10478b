import { parseArgs } from 'node:util';
import type { DeletionServices } from '../results/erasure/finish.ts';
import { openErasable } from '../results/erasure/parts.ts';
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
import type { Actor } from '../store/accounts/person.ts';
import { erasuresOf } from '../store/erasure/log.ts';
import type { Located } from '../store/erasure/wholes.ts';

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

/** As JSON, so that nothing that a stranger typed can steer the terminal. */
function describe({ parts, calculated }: Plan): string {
  const quote = (text: string): string =>
    JSON.stringify(text).replace(/[\u007f-\u009f]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
  return [
    ...parts.map((each) => `  ${erasureWords(each)}: ${quote(each.text)}`),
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
      console.log(`Already erased, at ${entry.at}: ${erasureWords(entry)}.`);
      repeats += 1;
      return false;
    });
  }
  if (repeats > 0 && Object.values(selection).flat().length === 0) return;

  const plan = planErasure(erasable, selection);
  const goAhead = `${describe(plan)}\nTo erase that, run the command with --revision ${erasable.revision}`;
  if (isDry) {
    console.log(`Would erase from ${id}:\n${goAhead} and without --dry-run.`);
    return;
  }
  if (revision !== undefined && revision.trim() !== String(erasable.revision)) throw staleParts();
  const shift = revision === undefined && lastShift(log, selection);
  if (shift)
    throw new Error(
      `Nothing was erased: ${erasureWords(shift)} was erased at ${shift.at}, and the later ones moved up. This would now erase:\n${goAhead}.`,
    );
  await eraseParts(services.store, plan, actor);
  for (const each of plan.parts) console.log(`Erased ${erasureWords(each)} of ${id}.`);
}
