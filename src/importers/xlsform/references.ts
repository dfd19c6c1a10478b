/** Finds the row that `${name}` or a path such as `../../guests/age` leads to. */
import { tryTranslating, Untranslatable } from '../expressions.ts';
import { isGroup } from '../ask-type.ts';
import { DeadEnd, Faulty } from './logic/failures.ts';
import { namesIn, parseXPath, pathsIn, rowNamed, type Path, type XPath } from './logic/xpath.ts';
import { repeatsAround, type OutlineItem } from './outline.ts';

/** A test in square brackets, and the row that `.` means in it. */
export interface Filter {
  test: XPath;
  here: OutlineItem;
}

/** A repeat that a path enters from outside, and so with all of its instances. */
export interface Span {
  repeat: OutlineItem;
  filters: Filter[];
}

export interface Reference {
  /** Absent for the form itself. */
  item?: OutlineItem | undefined;
  /** It is the text beside the choice of an `or_other` question. */
  isOther?: boolean;
  /** Outermost first. */
  spans: Span[];
  /** Those that are met before any span. */
  filters: Filter[];
}

export const RULE_COLUMNS = [
  'relevant',
  'calculation',
  'required',
  'choice_filter',
  'repeat_count',
  'constraint',
];

function byName(items: OutlineItem[]): Map<string, OutlineItem[]> {
  return Map.groupBy(
    items.filter(({ cells }) => cells.has('name')),
    ({ name }) => name,
  );
}

export class References {
  readonly #all: Map<string, OutlineItem[]>;
  readonly #children: Map<OutlineItem | undefined, Map<string, OutlineItem[]>>;

  constructor(items: OutlineItem[]) {
    this.#all = byName(items);
    const families = Map.groupBy(items, ({ parent }) => parent);
    this.#children = new Map([...families].map(([parent, children]) => [parent, byName(children)]));
  }

  #find(name: string, among = new Map<string, OutlineItem[]>()): Pick<Reference, 'item' | 'isOther'> {
    const named = among.get(name) ?? [];
    const [item = named[0], twin] = named.filter(({ type }) => !isGroup(type.keys));
    if (twin) throw new Faulty(`more than one row is named \`${name}\``);
    if (item) return { item };
    const choice = among.get(name.replace(/_other$/, ''))?.[0];
    if (choice?.type.hasOther) return { item: choice, isOther: true };
    if (/^(last-saved#.*|meta|instanceID|instanceName)$/.test(name))
      throw new Untranslatable(`\`${name}\` has no equivalent`);
    throw new (among === this.#all ? Faulty : DeadEnd)(`no question is named \`${name}\``);
  }

  /** `from` is the row with the rule. In a filter, `here` is another. */
  resolve({ start, name, steps }: Path, from: OutlineItem, here = from): Reference {
    const own = new Set([...repeatsAround(from), ...(here === from ? [] : [...repeatsAround(here), here])]);
    const found: Reference = { spans: [], filters: [] };
    if (start === 'row') {
      Object.assign(found, this.#find(name, this.#all));
      const repeats = [...repeatsAround(found.item!), found.item!].filter(
        ({ type }) => type.kind === 'repeat',
      );
      found.spans = repeats.filter((repeat) => !own.has(repeat)).map((repeat) => ({ repeat, filters: [] }));
    } else if (start !== 'root') found.item = start === 'here' ? here : from;
    // The first step from the root is the form's own name, whatever that is.
    for (const step of start === 'root' ? steps.slice(1) : steps) {
      if (step.name === '..') {
        if (!found.item) throw new DeadEnd('its path leads out of the form');
        if (found.spans.at(-1)?.repeat === found.item) found.spans.pop();
        found.item = found.item.parent;
      } else if (step.name !== '.') {
        Object.assign(found, this.#find(step.name, this.#children.get(found.item)));
        const repeat = found.item!;
        if (
          repeat.type.kind === 'repeat' &&
          !(start === 'root' && own.has(repeat) && step.filters.length === 0)
        )
          found.spans.push({ repeat, filters: [] });
      }
      const { item } = found;
      // `${guests}[1]` is any instance, even inside one.
      if (item?.type.kind === 'repeat' && step.filters.length > 0 && found.spans.at(-1)?.repeat !== item)
        found.spans.push({ repeat: item, filters: [] });
      for (const test of item ? step.filters : [])
        (found.spans.at(-1) ?? found).filters.push({ test, here: item! });
    }
    return found;
  }

  /** What a part of a rule names, as far as that can be found. */
  in(tree: XPath, from: OutlineItem): Reference[] {
    const paths = pathsIn(tree).filter(({ start }) => start !== 'table');
    return paths.flatMap((path) => tryTranslating(() => this.resolve(path, from)) ?? []);
  }

  /** The same for a cell, which holds a rule or a text. */
  inCell(from: OutlineItem, column: string, cell = from.cells.get(column) ?? ''): Reference[] {
    const trees = RULE_COLUMNS.includes(column)
      ? tryTranslating(() => [parseXPath(cell)])
      : namesIn(cell).map(rowNamed);
    return (trees ?? []).flatMap((tree) => this.in(tree, from));
  }
}

/** The repeat around a row, if its rule reads all instances of that and nothing of its own. */
export function repeatToLeave(from: OutlineItem, references: Reference[]): OutlineItem | undefined {
  const repeat = repeatsAround(from).at(-1);
  const isSpanned = ({ spans }: Reference): boolean => spans.some((span) => span.repeat === repeat);
  const inside = references.filter(({ item }) => item && [item, ...repeatsAround(item)].includes(repeat!));
  return inside.length > 0 && inside.every(isSpanned) ? repeat : undefined;
}
