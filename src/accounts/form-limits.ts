/** Choosing the forms that a member is limited to. */
import { Refusal } from '../errors/refusal.ts';
import { counted } from '../i18n/counted.ts';
import type { FormLimit, Membership } from '../store/accounts/person.ts';
import type { Db } from '../store/db.ts';
import { listDrafts } from '../store/drafts.ts';
import { allForms } from '../store/forms.ts';

const MOST_NAMED = 20;

/** Only a form or a draft that the workspace has: a mistyped handle would go to whichever form took it later. */
export async function checkedLimit(db: Db, workspace: string, typed: string[]): Promise<string[]> {
  const forms = (await allForms(db)).filter((form) => form.workspace === workspace && form.recency > 0);
  const known = [...new Set([...forms, ...(await listDrafts(db, workspace))].map(({ handle }) => handle))];
  const handles = typed.map((each) => each.trim().normalize()).filter(Boolean);
  if (handles.length === 0) throw new Refusal(400, 'Choose at least one form, or all of them.');
  const found = handles.map((handle) => {
    const match = known.includes(handle)
      ? handle
      : known.find((each) => each.toLowerCase() === handle.toLowerCase());
    if (match) return match;
    const others = known.length > 0 ? ` It has ${known.slice(0, MOST_NAMED).join(', ')}.` : '';
    throw new Refusal(400, `The workspace "${workspace}" has no form "${handle.slice(0, 100)}".${others}`);
  });
  return [...new Set(found)].sort();
}

/** "all forms", "no form", or "only a, b". */
export function limitInWords(limit: FormLimit, most = MOST_NAMED): string {
  if (limit === null) return 'all forms';
  if (limit.length === 0) return 'no form';
  const rest = limit.length > most ? ` and ${counted(limit.length - most, 'other')}` : '';
  return `only ${limit.slice(0, most).join(', ')}${rest}`;
}

/** Whether someone who has `held` would gain nothing by `offered`. */
export function covers(held: Membership, offered: Membership): boolean {
  const hasForms = !held.onlyForms || !!offered.onlyForms?.every((each) => held.onlyForms!.includes(each));
  return held.workspace === offered.workspace && ['owner', offered.role].includes(held.role) && hasForms;
}

/** A link adds its forms to those of the same role. Across roles it would make them an owner of what they only read. */
export function limitAfterJoining(held: Membership | undefined, offered: Membership): FormLimit {
  if (held?.role !== offered.role) return offered.onlyForms;
  return held.onlyForms && offered.onlyForms && [...held.onlyForms, ...offered.onlyForms];
}
