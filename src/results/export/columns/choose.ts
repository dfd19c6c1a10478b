import { Refusal } from '../../../errors/refusal.ts';
import { guess, shorten } from '../../../syntax/phrases.ts';
import type { ExportJob } from '../job.ts';
import { latestField } from '../sheets.ts';
import { pathOn, repeatsAround, type ExportColumn } from './column.ts';

const MOST_LISTED = 40;
const LONGEST_NAME = 80;
/** A row of a matrix, or an option, may have commas of its own. */
const MOST_COMMAS = 8;

/** As people type a name. */
function fold(name: string): string {
  return name
    .normalize()
    .trim()
    .toLowerCase()
    .replace(/\s*,\s*/g, ',');
}

/** A column's own name comes before that of anything around it, and its exact spelling before any other. */
function finderOf(all: ExportColumn[]): (name: string) => ExportColumn[] | undefined {
  const [exact, loose] = [new Map<string, ExportColumn[]>(), new Map<string, ExportColumn[]>()];
  // A question whose key is `status` is `answers.status`, as its heading says.
  const fixed = new Set(all.flatMap(({ role, name }) => (role === 'fixed' ? fold(name) : [])));
  const questionOf = ({ sheet, source }: ExportColumn): string | undefined =>
    source && pathOn(sheet, source.key);
  const questions = new Set(all.map(questionOf));
  for (const column of all) {
    const { name, within, rarity, role, sheet } = column;
    // A key that is a question in one version and a group in another names the question.
    const own = [questionOf(column), ...repeatsAround(sheet)];
    const around =
      rarity === 'named' ? [] : within.filter((each) => !questions.has(each) || own.includes(each));
    const prefixed = role === 'answer' || sheet.outer ? around.map((each) => `answers.${each}`) : [];
    for (const each of new Set([name, ...around.filter((each) => !fixed.has(fold(each))), ...prefixed])) {
      for (const [map, key] of [[exact, each] as const, [loose, fold(each)] as const])
        map
          .set(key, map.get(key) ?? [])
          .get(key)!
          .push(column);
    }
  }
  return (name) => exact.get(name.normalize().trim()) ?? loose.get(fold(name));
}

function adviceFor(typed: string, all: ExportColumn[]): string {
  const wanted = fold(typed);
  if (wanted === 'invitation')
    return 'Only a form that says `anonymous: false` tells whose response is whose.';
  const list = all.find(
    ({ name, source }) => source && latestField(source).options && wanted.startsWith(`${fold(name)}.`),
  );
  if (list) return `Choose "${list.name}". Options and ranks are columns only in a wide export.`;
  const questions = all.filter(({ role }) => role !== 'order');
  const known = [...new Set(questions.flatMap(({ name, within }) => [name, ...within]))];
  const likely =
    guess(typed, known) ??
    questions.find(({ name, title }) => fold(name).endsWith(`.${wanted}`) || fold(title) === wanted)?.name;
  if (likely) return `Did you mean "${likely}"?`;
  const more = known.length > MOST_LISTED ? ', …' : '.';
  return `The columns are: ${known.slice(0, MOST_LISTED).join(', ')}${more}`;
}

function namedIn(text: string, all: ExportColumn[]): ExportColumn[] {
  const find = finderOf(all);
  const pieces = text.split(',');
  const chosen = new Set<ExportColumn>();
  for (let at = 0; at < pieces.length;) {
    let end = Math.min(pieces.length, at + MOST_COMMAS + 1);
    while (end > at + 1 && !find(pieces.slice(at, end).join())) end--;
    const name = pieces.slice(at, end).join().trim();
    const found = name ? find(name) : [];
    if (!found)
      throw new Refusal(400, `Unknown column "${shorten(name, LONGEST_NAME)}". ${adviceFor(name, all)}`);
    for (const column of found) chosen.add(column);
    at = end;
  }
  if (chosen.size === 0) throw new Refusal(400, 'Choose at least one column.');
  return [...chosen];
}

/** The columns that a job asks for, in its order, out of all that the form can have. */
export function chooseColumns(
  all: ExportColumn[],
  { columns, meta }: Pick<ExportJob, 'columns' | 'meta'>,
): ExportColumn[] {
  if (columns === undefined) return all.filter(({ rarity }) => !rarity || (meta && rarity === 'meta'));
  const named = namedIn(columns, all);
  if (!meta) return named;
  const questions = new Set(named.flatMap(({ name, within }) => [name, ...within]));
  // The order as JSON is about every question, so it comes only by name.
  const added = all.filter(({ role, rarity, about }) =>
    role === 'order' ? about?.every((name) => questions.has(name)) : role === 'life' && rarity !== 'named',
  );
  return [...new Set([...named, ...added])];
}
