/** Who a study loses: by the rule that turned them away, and by the condition that they were assigned. */
import { fieldsOf, type Form } from '../../engine/form.ts';
import { isTurnedAway, OUTCOMES, own, type Answers, type Outcome } from '../../engine/submission.ts';
import { noOutcomes } from '../../store/submissions/by-outcome.ts';
import type { Block } from '../blocks/block.ts';
import { eachValue, partition, type Rows } from '../blocks/column.ts';
import { canEndEarly } from '../reasons.ts';
import type { ConditionSummary, Reason, Summary } from './figures.ts';
import { byCount, clip } from './tally.ts';

type Arm = ConditionSummary['options'][number];

export class Losses {
  readonly #reasons = new Map<string, Reason>();
  readonly #fields = new Map<string, { label: string; arms: Map<unknown, Arm> }>();
  /** By version: the keys that it assigns. Another version may ask a question under one of them. */
  readonly #assigned = new Map<string, string[]>();
  /** What today's version has is listed even where nobody got it. */
  readonly #current = new Set<Arm>();
  /** Without it, no row adds anything. */
  readonly #isNeeded: boolean;
  #hasUnfinished = false;

  /** `versions` is today's form and then the earlier ones. */
  constructor(versions: Form[]) {
    for (const [age, form] of versions.entries()) {
      const fields = fieldsOf(form).filter(({ isBalanced }) => isBalanced);
      this.#assigned.set(
        form.version,
        fields.map(({ key }) => key),
      );
      for (const { key, label, options = [] } of fields) {
        if (!this.#fields.has(key)) this.#fields.set(key, { label: clip(label || key), arms: new Map() });
        const { arms } = this.#fields.get(key)!;
        for (const { value, label: name = value } of options) {
          if (!arms.has(value))
            arms.set(value, { value, label: clip(name), outcomes: noOutcomes(), unfinished: 0 });
          if (age === 0) this.#current.add(arms.get(value)!);
        }
      }
    }
    this.#isNeeded = this.keys.length > 0 || versions.some(canEndEarly);
  }

  /** Of the `assign` fields. */
  get keys(): string[] {
    return [...this.#fields.keys()];
  }

  #armsOf({ version, answers }: { version: string; answers: Answers }): Arm[] {
    return (this.#assigned.get(version) ?? []).flatMap(
      (key) => this.#fields.get(key)!.arms.get(own(answers, key)) ?? [],
    );
  }

  #addReason(outcome: Outcome, reason: string | undefined, times: number): void {
    // Equal counts are ordered by this, so a screen-out comes before a quota.
    const id = `${OUTCOMES.indexOf(outcome)} ${reason ?? ''}`;
    if (!this.#reasons.has(id)) this.#reasons.set(id, { outcome, reason: reason && clip(reason), count: 0 });
    this.#reasons.get(id)!.count += times;
  }

  /** `rows` all have this outcome. */
  add(block: Block, rows: Rows, outcome: Outcome): void {
    if (!this.#isNeeded) return;
    if (isTurnedAway(outcome))
      eachValue(block.facts.reason, rows, (reason, times) => this.#addReason(outcome, reason, times));
    for (const [version, some] of partition(block.facts.version, rows, (each) => [each]))
      for (const key of this.#assigned.get(version) ?? [])
        eachValue(block.question(key), some, (answer, times) => {
          const arm = this.#fields.get(key)!.arms.get(answer);
          if (arm) arm.outcomes[outcome] += times;
        });
  }

  async addUnfinished(batches: AsyncIterable<{ version: string; answers: Answers }[]>): Promise<void> {
    this.#hasUnfinished = true;
    for await (const batch of batches)
      for (const arm of batch.flatMap((partial) => this.#armsOf(partial))) arm.unfinished! += 1;
  }

  figures(): Pick<Summary, 'reasons' | 'conditions'> {
    const isListed = (arm: Arm): boolean =>
      this.#current.has(arm) || !!arm.unfinished || Object.values(arm.outcomes).some(Boolean);
    const conditions = [...this.#fields]
      .map(([key, { label, arms }]) => ({
        key,
        label,
        options: [...arms.values()]
          .filter(isListed)
          .map(({ unfinished, ...arm }) => ({ ...arm, ...(this.#hasUnfinished && { unfinished }) })),
      }))
      .filter(({ options }) => options.length > 0);
    const reasons = [...this.#reasons]
      .sort(([a, one], [b, other]) => byCount([a, one.count], [b, other.count]))
      .map(([, reason]) => reason);
    return { ...(reasons.length > 0 && { reasons }), ...(conditions.length > 0 && { conditions }) };
  }
}
