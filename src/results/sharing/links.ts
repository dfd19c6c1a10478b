/** Making and ending links to a summary, for the Studio and the command line. */
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import type { Actor } from '../../store/accounts/person.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import {
  addLinkSecret,
  insertSummaryLink,
  listSummaryLinks,
  type ListedLink,
  type SummaryLink,
} from '../../store/sharing/links.ts';
import { periodOf } from '../days.ts';
import type { Shared } from './hide.ts';
import type { SharedPart } from './shared-summary.ts';
import { isTooFew, SMALLEST_GROUP } from './small-groups.ts';
import { refuseIfOutgrown, type SharedView } from './view.ts';

const LONGEST_NAME = 100;
const MOST_LINKS = 200;

const WHY_HIDDEN: Record<NonNullable<Shared['hiddenGroups']>, string | undefined> = {
  // `groupWarning` names them.
  small: undefined,
  names: 'The split is left out, because the names of its groups are people’s own answers.',
  overlap:
    'The split is left out, because its groups overlap, and the difference between two could be one person.',
};

const STILL_ARRIVING =
  'While responses arrive, a reader who reloads can tell what each one added. To rule that out, close the form first, or filter to days that have passed.';

const LIST = new Intl.ListFormat('en-GB');

function groupWarning({ unnamed = [], isMerged }: Shared): string | undefined {
  if (unnamed.length === 0) return undefined;
  const list = (groups: typeof unnamed): string =>
    LIST.format(groups.map(({ label, total }) => `“${label}” (${counted(total, 'response')})`));
  const [few, beside] = [true, false].map((isFew) =>
    unnamed.filter(({ total }) => isTooFew(total) === isFew),
  );
  return [
    few!.length > 0 && `Hidden for having fewer than ${SMALLEST_GROUP} people: ${list(few!)}.`,
    beside!.length > 0 &&
      `Hidden because the total less the other groups would give those few away: ${list(beside!)}.`,
    isMerged && 'Readers get them together, as “Others”.',
  ]
    .filter(Boolean)
    .join(' ');
}

function amountWarnings({ summary }: Shared): string[] {
  const lacksMean = (part: SharedPart): boolean =>
    part.kind === 'distribution' && !!part.statistics && part.statistics.mean === undefined;
  return (summary?.questions ?? []).flatMap((question) => {
    if (![question, ...(question.groups ?? [])].some(lacksMean)) return [];
    const which = lacksMean(question) ? 'total and mean' : 'groups’ totals and means';
    return `The ${which} of “${question.label}” are hidden, because one answer is so large that they would give it away.`;
  });
}

/** What an owner should know before they share. */
export function warningsOf(shared: Shared, { filter }: SharedView): string[] {
  const isPast = !!filter.to && Date.parse(periodOf(filter).latest) < Date.now();
  const { hiddenGroups } = shared;
  return [
    hiddenGroups && WHY_HIDDEN[hiddenGroups],
    groupWarning(shared),
    ...amountWarnings(shared),
    isPast ? undefined : STILL_ARRIVING,
  ].filter((each) => each !== undefined);
}

export interface NewLink {
  name: string;
  view: SharedView;
  expiresAt: string | null;
}

export function checkName(typed: string): string {
  const name = typed.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (name && name.length <= LONGEST_NAME) return name;
  throw new Refusal(
    400,
    `Give the link a name of up to ${LONGEST_NAME} characters. Readers see it as the title.`,
  );
}

/** The end of the last day on which it works, or null for none. */
export function checkExpiry(typed: string, timezone?: string): string | null {
  const day = typed.trim();
  if (!day) return null;
  const instant = Date.parse(`${day}T00:00:00Z`);
  if (Number.isNaN(instant) || new Date(instant).toISOString().slice(0, 10) !== day)
    throw new Refusal(400, 'The link’s last day must be a date such as 2030-03-27.');
  const { latest } = periodOf({ to: day, timezone });
  if (hasExpired({ expires_at: latest })) throw new Refusal(400, `The link’s last day, ${day}, has passed.`);
  return latest;
}

export function hasExpired({ expires_at }: Pick<SummaryLink, 'expires_at'>): boolean {
  return expires_at !== null && Date.parse(expires_at) < Date.now();
}

export function viewOf({ view }: SummaryLink): SharedView {
  return JSON.parse(view) as SharedView;
}

/** Gives its secret. Without a `maker`, it comes from the command line. */
export function createSummaryLink(db: Db, form: FormId, link: NewLink, maker?: Actor): Promise<string> {
  return inTransaction(db, async (transaction) => {
    if ((await listSummaryLinks(transaction, form)).length >= MOST_LINKS)
      throw new Refusal(409, `A form can have ${MOST_LINKS} links to its summary. Revoke one first.`);
    const id = await insertSummaryLink(transaction, {
      form,
      name: link.name,
      view: JSON.stringify(link.view),
      expires_at: link.expiresAt,
      made_by: maker?.name ?? 'the command line',
    });
    return addLinkSecret(transaction, id, maker?.id ?? null);
  });
}

export async function findSummaryLink(db: Db, form: FormId, id: string): Promise<ListedLink | undefined> {
  return (await listSummaryLinks(db, form)).find((link) => link.id === id);
}

export function noSuchLink(id: string): Refusal {
  return new Refusal(404, `The form has no link with the id ${id}, or it has been revoked.`);
}

/** Another secret for the same link. The earlier ones go on working. */
export async function copySummaryLink(db: Db, link: SummaryLink, holder?: Actor): Promise<string> {
  if (hasExpired(link)) throw new Refusal(409, 'That link has expired. Make another.');
  return addLinkSecret(db, link.id, holder?.id ?? null);
}

/** For its owners: why a link that has not expired shows nothing. */
export function whyUnusable(versions: Definition[], link: ListedLink): string | undefined {
  try {
    refuseIfOutgrown(versions, viewOf(link));
  } catch (error) {
    if (error instanceof Refusal) return `It shows nothing, because the form has changed. ${error.message}`;
    throw error;
  }
  return link.isWithdrawn
    ? 'Its address ended when the member who had it lost this form. Get the link again for a new one.'
    : undefined;
}
