import { shapeOf } from '../../fields/types.ts';
import { countAnswers, eachAnswer, type Block } from '../blocks/block.ts';
import type { Rows } from '../blocks/column.ts';
import { commonFormat } from '../formats.ts';
import { SMALL_BASE, type Base, type Figures, type QuestionSummary } from './figures.ts';
import { Latest } from './latest.ts';
import { labelOf, type Lineage } from './lineages.ts';
import type { Room } from './numbers/room.ts';
import { describeScale } from './scales.ts';
import { canListAnswers, createTally } from './tallies.ts';
import { clip, type Recount, type Tally } from './tally.ts';

const LATEST = { whole: 5, group: 3 };

/** Some rows of a block that share a version and, unless they stand for everyone, a group. */
export interface Cell {
  version: string;
  group?: string;
  rows: Rows;
}

interface Part {
  tally: Tally;
  latest?: Latest;
  shown: number;
  answered: number;
}

function figuresOf({ tally, latest, shown, answered }: Part): Figures & Base {
  const isSmall = answered > 0 && answered < SMALL_BASE;
  return { shown, answered, ...(isSmall && { small: true }), ...tally.figures(shown, latest?.texts() ?? []) };
}

function boundsOf({ field, fields }: Lineage): Pick<QuestionSummary, 'bounds'> {
  if (shapeOf(field)?.kind !== 'number') return {};
  const all = [...fields.values()] as { min?: number; max?: number }[];
  const min = Math.min(...all.map((each) => each.min ?? -Infinity));
  const max = Math.max(...all.map((each) => each.max ?? Infinity));
  const stated = Object.entries({ min, max }).filter(([, bound]) => Number.isFinite(bound));
  return stated.length > 0 ? { bounds: Object.fromEntries(stated) } : {};
}

/** Counts one question, for everyone and for each group. */
export class Counter {
  readonly lineage: Lineage;
  /** Free text is counted by its codes alone. */
  readonly needsValues: boolean;
  readonly #whole: Part;
  /** Everyone's has no key. */
  readonly #parts = new Map<string | undefined, Part>();
  #recounts?: Map<string | undefined, Recount>;

  constructor(lineage: Lineage, groups: string[], room: Room) {
    this.lineage = lineage;
    this.needsValues = lineage.summary.tally !== 'texts';
    const partWith = (tally: Tally, most: number): Part => ({
      tally,
      latest: canListAnswers(lineage) ? new Latest(lineage.key, most) : undefined,
      shown: 0,
      answered: 0,
    });
    this.#whole = partWith(createTally(lineage, room), LATEST.whole);
    this.#parts.set(undefined, this.#whole);
    for (const group of groups) this.#parts.set(group, partWith(this.#whole.tally.forGroup(), LATEST.group));
  }

  /** One that only earlier versions ask is listed while someone was shown it. */
  get isListed(): boolean {
    return !this.lineage.retired || this.#whole.shown > 0;
  }

  /** What is still to be read for its figures. */
  get latest(): Latest[] {
    const isWanted = this.#whole.latest && 'latest' in this.#whole.tally.figures(0, []);
    return isWanted ? [...this.#parts.values()].map(({ latest }) => latest!) : [];
  }

  add(block: Block, { version, group, rows }: Cell): void {
    const field = this.lineage.fields.get(version);
    if (!field) return;
    const [part, column] = [this.#parts.get(group)!, block.question(this.lineage.key)];
    part.latest?.add(block, rows);
    if (this.needsValues) {
      eachAnswer(column, rows, (answer, times) => {
        part.shown += times;
        if (answer !== undefined) part.answered += times;
        part.tally.add(answer, field, times);
      });
    } else {
      const { shown, answered } = countAnswers(column, rows);
      part.shown += shown;
      part.answered += answered;
    }
  }

  /** Asked after each pass until it is false: whether `addAgain` must see the same cells. */
  wantsRecount(): boolean {
    const open = [...(this.#recounts ?? this.#parts).keys()];
    this.#recounts = new Map();
    for (const group of open) {
      const recount = this.#parts.get(group)!.tally.recount?.();
      if (recount) this.#recounts.set(group, recount);
    }
    return this.#recounts.size > 0;
  }

  addAgain(block: Block, { version, group, rows }: Cell): void {
    const recount = this.#recounts?.get(group);
    if (recount && this.lineage.fields.has(version))
      eachAnswer(block.question(this.lineage.key), rows, recount);
  }

  /** `groups` are those to give, with a split. */
  figures(isApart: boolean, groups?: string[]): QuestionSummary {
    const { key, field, fields, within, retired } = this.lineage;
    return {
      key,
      label: labelOf(field, key),
      ...commonFormat([...fields.values()]),
      ...(within && { within: clip(within) }),
      ...(retired && { retired }),
      ...(isApart && { apart: { scale: describeScale(field), versions: [...fields.keys()] } }),
      ...boundsOf(this.lineage),
      ...figuresOf(this.#whole),
      ...(groups && { groups: groups.map((group) => ({ group, ...figuresOf(this.#parts.get(group)!) })) }),
    };
  }
}
