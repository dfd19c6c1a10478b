import { Refusal } from '../../../errors/refusal.ts';
import type { Block } from '../../blocks/block.ts';
import type { Rows } from '../../blocks/column.ts';
import { parseFilter } from '../../filter.ts';
import { compileWhere } from '../../where/compile.ts';
import { andWhere } from '../../where/conditions.ts';
import type { Cell } from '../counter.ts';
import { SMALL_BASE, type Group, type Split } from '../figures.ts';
import { increase } from '../tally.ts';
import { OTHER } from './by-answer.ts';
import { findSplit } from './choices.ts';
import type { Grouping, Sources } from './grouping.ts';

/** A group's filter with the summary's own `where`. Nothing if it would be refused, as one that is too long is. */
function usable(filter: Group['filter'], { passes, versions }: Sources): Pick<Group, 'filter'> {
  if (!filter?.where) return filter ? { filter } : {};
  const joined = { ...filter, where: andWhere(passes.filter.where, filter.where)! };
  try {
    parseFilter(joined);
    compileWhere(
      [...versions.values()].map(({ definition }) => definition),
      joined.where,
      passes.filter.timezone,
    );
    return { filter: joined };
  } catch (error) {
    if (error instanceof Refusal) return {};
    throw error;
  }
}

export const MERGED = { key: '@merged', label: 'Others', rest: 'other' } as const;

/** Puts each block's rows into the groups of a split, and counts them. */
export class Splitter {
  readonly #name: Pick<Split, 'by' | 'label'>;
  readonly #grouping: Grouping;
  readonly #sources: Sources;
  readonly #totals: Map<string, number>;
  readonly #merged: Set<string>;
  #all = 0;

  static async plan(typed: string, sources: Sources, merge: string[] = []): Promise<Splitter> {
    const way = findSplit(typed, sources.lineages);
    return new Splitter({ by: way.by, label: way.label }, await way.group(sources), sources, merge);
  }

  constructor(name: Pick<Split, 'by' | 'label'>, grouping: Grouping, sources: Sources, merge: string[]) {
    this.#merged = new Set(merge);
    const apart = grouping.groups.filter(({ key }) => !this.#merged.has(key));
    const groups = merge.length > 0 ? [...apart, MERGED] : apart;
    this.#name = name;
    this.#grouping = { ...grouping, groups };
    this.#sources = sources;
    this.#totals = new Map(groups.map(({ key }) => [key, 0]));
  }

  /** Of the questions that a pass must load for it. */
  get keys(): string[] {
    return this.#grouping.keys ?? [];
  }

  get groups(): string[] {
    return [...this.#totals.keys()];
  }

  cellsOf(block: Block, version: string, all: Rows): Cell[] {
    const divided = [...this.#grouping.divide(block, all, version)];
    return divided.flatMap(([key, rows]) => {
      const group = this.#merged.has(key) ? MERGED.key : key;
      return this.#totals.has(group) ? { version, group, rows } : [];
    });
  }

  add(cells: Cell[]): void {
    for (const { group, rows } of cells)
      if (group === undefined) this.#all += rows.length;
      else increase(this.#totals, group, rows.length);
  }

  /** A group for the rest is listed only if someone is in it. */
  figures(): Split {
    const { unit, overlapping, omitted } = this.#grouping;
    const groups = this.#grouping.groups.flatMap(({ filter, ...group }): Group[] => {
      const total = this.#totals.get(group.key)!;
      if (group.rest && total === 0) return [];
      const isSmall = total > 0 && total < SMALL_BASE;
      return [{ ...group, total, ...(isSmall && { small: true }), ...usable(filter, this.#sources) }];
    });
    const submissions =
      this.#totals.get(OTHER) ?? groups.reduce((rest, { total }) => rest - total, this.#all);
    return {
      ...this.#name,
      ...(unit && { unit }),
      ...(overlapping && { overlapping }),
      groups,
      ...(submissions > 0 && { omitted: { ...(omitted && { groups: omitted }), submissions } }),
    };
  }
}
