/** Filters that a form's owners have named. */
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { inTransaction, type Db } from '../../store/db.ts';
import type { FormId } from '../../store/forms/id.ts';
import {
  addSavedFilter,
  changeSavedFilter,
  listSavedFilters,
  type SavedFilter,
} from '../../store/saved-filters.ts';
import { filterQuery, caseless, isNarrowed, parseFilter, type Filter } from '../filter.ts';
import { checkFilter, outgrown } from './check-filter.ts';
import { andWhere } from './conditions.ts';
import { versionsToFilter } from './versions.ts';
import { filterInWords } from './words.ts';

export const LONGEST_NAME = 80;
export const MOST_SAVED = 50;

export interface DescribedFilter extends SavedFilter {
  words: string[];
  /** What a later version has done to it. */
  problem?: string;
}

async function freeName(db: Db, form: FormId, typed: string, id?: string): Promise<string> {
  const name = typed
    .normalize()
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (!name) throw new Refusal(400, 'Give the filter a name.');
  if (name.length > LONGEST_NAME)
    throw new Refusal(400, `A filter’s name has ${LONGEST_NAME} characters at most.`);
  const others = (await listSavedFilters(db, form)).filter((each) => each.id !== id);
  const twin = others.find((each) => caseless(each.name) === caseless(name));
  if (twin)
    throw new Refusal(
      409,
      `A filter is called “${twin.name}” already. Choose another name, or replace that one.`,
    );
  if (!id && others.length >= MOST_SAVED)
    throw new Refusal(400, `A form has ${MOST_SAVED} saved filters at most. Remove or replace one.`);
  return name;
}

/** The zone is kept only where it says whose days are meant. Otherwise each viewer has their own. */
async function queryOf(db: Db, form: FormId, filter: Filter): Promise<SavedFilter['query']> {
  if (!isNarrowed(filter)) throw new Refusal(400, 'There is no filter to save. Set one first.');
  checkFilter(await versionsToFilter(db, form), filter);
  return filterQuery({ ...filter, timezone: (filter.from ?? filter.to) && (filter.timezone ?? 'UTC') });
}

/** Gives the name as it was kept. */
export async function saveFilter(db: Db, form: FormId, typed: string, filter: Filter): Promise<string> {
  const query = await queryOf(db, form, filter);
  return inTransaction(db, async (transaction) => {
    const name = await freeName(transaction, form, typed);
    await addSavedFilter(transaction, form, { name, query });
    return name;
  });
}

export function renameFilter(db: Db, form: FormId, id: string, typed: string): Promise<string> {
  return inTransaction(db, async (transaction) => {
    const name = await freeName(transaction, form, typed, id);
    await changeSavedFilter(transaction, form, id, { name });
    return name;
  });
}

export async function replaceFilter(db: Db, form: FormId, id: string, filter: Filter): Promise<void> {
  await changeSavedFilter(db, form, id, { query: await queryOf(db, form, filter) });
}

/** The saved filter of that name, with the parts of `more` in place of its own. Both their `where`s must hold. */
export async function withSavedFilter(db: Db, form: FormId, name: string, more: Filter): Promise<Filter> {
  const all = await listSavedFilters(db, form);
  const saved = all.find((each) => caseless(each.name) === caseless(name.trim()));
  if (!saved) {
    const known = all.map((each) => `“${each.name}”`).join(', ');
    const advice = known ? `It has: ${known}.` : 'Save one in the Studio.';
    throw new Refusal(404, `The form has no saved filter “${name}”. ${advice}`);
  }
  const given = Object.entries(filterQuery(more)).filter(([, value]) => value);
  return parseFilter({
    ...saved.query,
    ...Object.fromEntries(given),
    where: andWhere(saved.query.where, more.where),
  });
}

function problemOf(versions: Definition[], filter: Filter): string | undefined {
  try {
    checkFilter(versions, filter);
    return outgrown(versions, filter);
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

export async function describeSavedFilters(db: Db, form: FormId): Promise<DescribedFilter[]> {
  const all = await listSavedFilters(db, form);
  const versions = all.length > 0 ? await versionsToFilter(db, form) : [];
  return all.map((saved) => {
    const filter = parseFilter(saved.query);
    return { ...saved, words: filterInWords(versions, filter), problem: problemOf(versions, filter) };
  });
}
