/** What deleting or moving a part of the form would break, and the edits for each way on. */
import type { Format } from '../../../../definition/format.ts';
import type { Edit, Path } from '../../../../editing/document/index.ts';
import { isMap, isWithin, valueAt, type Entries } from '../../values.ts';
import { optionValueOf, outlineOf, questionAt, type Outline } from '../outline.ts';
import { describeSite } from './describe.ts';
import { CONDITIONAL, editsOf, mendOf, type Breakage, type Mend } from './mending.ts';
import { mentionsOf, namesOption, type Mention, type Site } from './mentions.ts';
import { isInTest, mendTests } from './stale-tests.ts';
import { knockOn } from './knock-on.ts';

export interface Plan {
  /** With none, the change needs no question. */
  breakages: Breakage[];
  /** The change, without the logic that it breaks. */
  mended: Edit[];
  /** The change alone, after which the reader flags what is broken. */
  flagged: Edit[];
  /** How many of the form's own tests go with `mended`. */
  lostTests: number;
}

function remedyOf({ path, kind }: Site, mend: Mend): string {
  if (kind === 'words') return 'takes the answer out of the text';
  if (path[0] === 'seats') return 'lets each response take one place';
  if (path[0] === 'replyTo') return 'sends your replies to nobody';
  if (kind === 'name' && path[0] === 'receipt') return 'removes the receipt';
  if (kind === 'name') return 'shows the message at the last question in the rule';
  if (mend.value !== undefined) return 'removes that part, and keeps the rest';
  if (path.at(-1) === 'required') return 'makes the question optional';
  if (path.at(-1) === 'assert') return 'removes the check';
  const noun = CONDITIONAL.get(String(path[0]));
  return noun ? `removes the ${noun}` : 'removes the condition, so it is always shown';
}

function plan(
  outline: Outline,
  broken: Mention[],
  finish: (mends: Mend[]) => Edit[],
  deleted: Path[] = [],
): Plan {
  const isDefault = ({ site }: Mention): boolean => site.kind === 'answer';
  const defaults = broken.filter(isDefault).map(({ site }) => ({ path: site.path }));
  const bySite = Map.groupBy(
    broken.filter((each) => !isInTest(each) && !isDefault(each)),
    ({ site }) => site,
  );
  const mends: Mend[] = [];
  const breakages = new Map<string, Breakage>();
  for (const [site, mentions] of bySite) {
    const mend = mendOf(site, mentions);
    if (mend) mends.push(mend);
    // The translations of a text, and the parts of a check that goes, are one thing to a person.
    const { words, path } = describeSite(outline, site);
    const isCovered = mends.some(
      (other) => other !== mend && other.value === undefined && isWithin(site.path, other.path),
    );
    if (!isCovered) breakages.set(path.join(), { path, words, remedy: mend && remedyOf(site, mend) });
  }
  const removed = mends.flatMap(({ path, value }) => (value === undefined ? [path] : []));
  for (const breakage of knockOn(outline, [...deleted, ...removed])) {
    breakages.set(breakage.path.join(), breakage);
    mends.push({ path: breakage.path });
  }
  const tests = mendTests(outline, broken, mends);
  return {
    breakages: [...breakages.values()],
    mended: finish([...mends, ...defaults, ...tests]),
    flagged: finish([...defaults, ...mendTests(outline, broken, [])]),
    lostTests: tests.filter(({ path }) => path.length === 2).length,
  };
}

/** `path` is a question, a group, a page, or an option, row or column. */
export function planDelete(form: Entries, format: Format, path: Path): Plan {
  const outline = outlineOf(form, format);
  const owner = outline.views.has(path.join()) ? undefined : questionAt(outline, path.slice(0, -2));
  const value = optionValueOf(valueAt(form, path));
  const names = (mention: Mention): boolean =>
    owner
      ? namesOption(mention, owner, path.at(-2), value)
      : !mention.option && isWithin(mention.question.path, path);
  const broken = mentionsOf(outline).filter(
    (mention) => names(mention) && !isWithin(mention.site.path, path),
  );
  return plan(outline, broken, (mends) => editsOf(form, [...mends, { path }]), [path]);
}

function changedAt(value: unknown, [step, ...rest]: Path, change: (list: unknown[]) => unknown[]): unknown {
  if (step === undefined) return change(Array.isArray(value) ? value : []);
  const inner = changedAt(valueAt(value, [step]), rest, change);
  return Array.isArray(value)
    ? value.with(Number(step), inner)
    : { ...(isMap(value) && value), [step]: inner };
}

/** Where `path` is once an item has come to the place `item`, or with -1 has left it. */
function shiftedBy(path: Path, item: Path, by: 1 | -1): Path {
  const depth = item.length - 1;
  const isLater = isWithin(path, item.slice(0, -1)) && Number(path[depth]) >= Number(item[depth]);
  return isLater ? path.with(depth, Number(path[depth]) + by) : path;
}

/** `to` is where the question, group or page stands afterwards. */
export function planMove(form: Entries, format: Format, from: Path, to: Path): Plan {
  const outline = outlineOf(form, format);
  const part = valueAt(form, from);
  const without = changedAt(form, from.slice(0, -1), (list) => list.toSpliced(Number(from.at(-1)), 1));
  const after = changedAt(without, to.slice(0, -1), (list) => list.toSpliced(Number(to.at(-1)), 0, part));
  const moved = (path: Path): Path =>
    isWithin(path, from) ? [...to, ...path.slice(from.length)] : shiftedBy(shiftedBy(path, from, -1), to, 1);
  const sound = (mentions: Mention[]): Mention[] =>
    mentions.filter(({ option, isTooEarly }) => !option && !isTooEarly);
  const idOf = ({ site, start, question }: Mention, where = (path: Path) => path): string =>
    JSON.stringify([where(site.path), start, where(question.path)]);
  const surviving = new Set(sound(mentionsOf(outlineOf(after as Entries, format))).map((each) => idOf(each)));
  const broken = sound(mentionsOf(outline)).filter((mention) => !surviving.has(idOf(mention, moved)));
  return plan(outline, broken, (mends) => [...editsOf(form, mends), { op: 'move', from, to }]);
}
