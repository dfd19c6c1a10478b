/** Searches for answers under which some conditions all hold. In any doubt, it says that there are some. */
import type { Rule } from '../../engine/expression.ts';
import type { Field, Text } from '../../engine/form.ts';
import type { Report } from '../../syntax/report.ts';
import type { Guard, OutlineField } from './outline.ts';
import { Trial, Wait } from './trial.ts';
import { unknownsOf, type Unknown, type Unknowns } from './unknowns.ts';
import type { Outcome } from '../../engine/submission.ts';

/** Work is counted in steps, not time, so that a file gets the same verdict on every machine. */
const STEPS = { each: 400, most: 50_000, spare: 500_000 };
const MAX_CHOICES = 200;

export type Goal = Pick<Guard, 'rule' | 'view'> & { negated?: true };

/** What a closer search knows, beyond the conditions of fields and options. */
export interface Knowledge {
  /** The numbers that rules compare answers with. */
  marks: number[];
  /** Nobody comes to the goals without an answer to it. */
  isAnswered: (entry: OutlineField) => boolean;
}

/** A linked list, so that each branch of the search adds to it without a copy. */
type Goals = { goal: Goal; rest: Goals } | undefined;

/** Later conditions come first, so the search follows all chains back in step and meets a clash early. */
function insert(goals: Goals, goal: Goal): Goals {
  if (goals?.goal === goal) return goals;
  if (!goals || goals.goal.view.index < goal.view.index || goal.view.index === Infinity)
    return { goal, rest: goals };
  return { goal: goals.goal, rest: insert(goals.rest, goal) };
}

export class Solver {
  readonly #report: Report;
  readonly #ignored: Set<Rule>;
  readonly #trial: Trial;
  readonly #unknowns = new Map<OutlineField, Unknowns>();
  readonly #knowledge: Knowledge | undefined;
  #spare = STEPS.spare;

  /** The `ignored` rules have been reported already, and stand in the way of nothing. */
  constructor(ignored: Set<Rule>, report: Report, knowledge?: Knowledge) {
    this.#knowledge = knowledge;
    this.#report = report;
    this.#ignored = ignored;
    this.#trial = new Trial((entry) => this.#unknownsOf(entry), ignored);
  }

  isPossible(goals: Goal[], outcome?: Outcome): boolean {
    this.#trial.outcome = outcome;
    const loan = Math.min(STEPS.most, Math.floor(this.#spare / 8));
    this.#trial.steps = STEPS.each + loan;
    const possible = this.#search(goals.reduceRight(insert, undefined));
    this.#spare -= Math.max(0, loan - Math.max(0, this.#trial.steps));
    return possible;
  }

  #unknownsOf(entry: OutlineField): Unknowns {
    if (!this.#unknowns.has(entry))
      this.#unknowns.set(entry, unknownsOf(entry, this.#report, this.#knowledge?.marks));
    return this.#unknowns.get(entry)!;
  }

  #search(goals: Goals): boolean {
    const trial = this.#trial;
    for (let list = goals; list && --trial.steps > 0; list = list.rest) {
      const { rule, view, negated = false } = list.goal;
      if (this.#ignored.has(rule)) continue;
      const truth = trial.truth(rule.tree, view);
      if (truth instanceof Wait) return trial.chosen.size >= MAX_CHOICES || this.#branch(truth, list);
      if (truth === negated) return false;
    }
    return true;
  }

  /** An answer needs its field and its option to be shown, which is how hiding cascades. */
  #branch({ unknown, likely }: Wait, goals: Goals): boolean {
    const { chosen } = this.#trial;
    const tryValue = (value: unknown): boolean => {
      chosen.set(unknown, value);
      if (value === undefined) return this.#search(goals);
      const option = unknown.values.get(value);
      // The goal in hand comes first, so that a wrong value fails before anything follows from it.
      const rest = [...(option ? [option] : []), ...unknown.entry.conditions].reduce(insert, goals!.rest);
      return this.#mayCombine(unknown.entry) && this.#search({ goal: goals!.goal, rest });
    };
    const first = likely.filter((value) => unknown.values.has(value));
    const found =
      first.some(tryValue) ||
      (this.#mayLack(unknown) && tryValue(undefined)) ||
      unknown.values.keys().some((value) => !first.includes(value) && tryValue(value));
    chosen.delete(unknown);
    return found;
  }

  /** One option of a multiselect may be missing from any answer. */
  #mayLack(unknown: Unknown): boolean {
    return !this.#knowledge?.isAnswered(unknown.entry) || this.#unknownsOf(unknown.entry) !== unknown;
  }

  /** A multiselect past its `max`, or with an exclusive option among others, counts as unanswered. */
  #mayCombine(entry: OutlineField): boolean {
    const { options, max = Infinity }: Pick<Field<Text>, 'options'> & { max?: number | string } = entry.field;
    // Only a multiselect has an unknown for each option.
    if (!options || !(this.#unknownsOf(entry) instanceof Map)) return true;
    const ticked = [...this.#trial.chosen].flatMap(([unknown, value]) =>
      unknown.entry === entry ? (value ?? []) : [],
    );
    if (ticked.length < 2) return true;
    this.#trial.steps -= ticked.length;
    return (
      ticked.length <= Number(max) &&
      !options.some(({ value, exclusive }) => exclusive && ticked.includes(value))
    );
  }
}
