/** A rule of SurveyJS may name any question. Here it names only earlier ones, so some parts must move. */
import { tryTranslating } from '../expressions.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import { KeyMaker } from '../key-maker.ts';
import { lineageOf, type NamedAnswer, type Namespace, type SurveyContext } from './namespace.ts';
import { namesIn, parseSurveyExpression } from './parse-expression.ts';

const MOVED = 'a part now comes after the questions that its rule names';

function answersNamed(text: string, scope: Namespace): NamedAnswer[] {
  const written = tryTranslating(() => namesIn(parseSurveyExpression(text))) ?? [];
  return written.flatMap((name) => {
    const whole = scope.resolve(name);
    return (whole.length > 0 ? whole : scope.resolve(name.replace(/(\[\d+\])?(\.[^.]*)?$/, ''))).slice(0, 1);
  });
}

/** The fields that an expression names, and those that they are worked out from. */
export function fieldsNeeded(text: string, scope: Namespace): YamlMap[] {
  const needed = new Set(answersNamed(text, scope));
  for (const { formula } of needed) {
    if (!formula) continue;
    formula.needs ??= answersNamed(formula.text, formula.scope);
    for (const answer of formula.needs) needed.add(answer);
  }
  return Array.from(needed, ({ field }) => field);
}

export function withDescendants(part: YamlMap): YamlMap[] {
  return [part, ...((part.pages ?? part.fields ?? []) as YamlMap[]).flatMap(withDescendants)];
}

/** Each in its own order, but after what it needs. Parts that need one another stay as they were. */
function sorted(
  siblings: YamlMap[],
  needs: Map<YamlMap, Set<YamlMap>>,
  onMove: (part: YamlMap) => void,
): YamlMap[] {
  const hasLoop = (part: YamlMap, other: YamlMap): boolean => {
    const reached = new Set([other]);
    for (const each of reached) for (const next of needs.get(each) ?? []) reached.add(next);
    return reached.has(part);
  };
  const done = new Set<YamlMap>();
  const waiting = new Map<YamlMap, YamlMap[]>();
  for (const part of siblings) {
    const awaited = [...(needs.get(part) ?? [])].filter((other) => !done.has(other) && !hasLoop(part, other));
    if (awaited.length > 0) {
      waiting.set(part, awaited);
      onMove(part);
      continue;
    }
    for (let ready: YamlMap | undefined = part; ready;) {
      done.add(ready);
      waiting.delete(ready);
      ready = waiting.entries().find(([, others]) => others.every((other) => done.has(other)))?.[0];
    }
  }
  return [...done, ...waiting.keys()];
}

/** Within each page and group, a part follows the neighbours that its rules need. */
function orderNeighbours(survey: SurveyContext): void {
  const needsByParent = new Map<YamlMap, Map<YamlMap, Set<YamlMap>>>();
  for (const { at, text, scope, isPipe } of survey.readers) {
    if (isPipe) continue;
    const own = lineageOf(at, survey).reverse();
    for (const field of fieldsNeeded(text, scope)) {
      const other = lineageOf(field, survey).reverse();
      const depth = own.findIndex((part, index) => part !== other[index]);
      // The form and a page come first in a lineage, and pages keep their order.
      if (depth < 2 || !other[depth]) continue;
      const needs = needsByParent.get(own[depth - 1]!) ?? new Map<YamlMap, Set<YamlMap>>();
      needs.set(own[depth]!, (needs.get(own[depth]!) ?? new Set<YamlMap>()).add(other[depth]));
      needsByParent.set(own[depth - 1]!, needs);
    }
  }
  for (const [parent, needs] of needsByParent) {
    parent.fields = sorted(parent.fields as YamlMap[], needs, (part) => {
      if (part.display !== 'hidden') survey.ledger.lose(part, behaviour(MOVED));
    });
  }
}

/** Gives calculations their place: after all that they need, and outside any group, whose condition would hide them. */
class Placer {
  readonly #form: YamlMap;
  readonly #survey: SurveyContext;
  readonly #pageKeys = new KeyMaker();
  /** By a page that can be hidden, the page after it that holds only calculations. */
  readonly #annexes = new Map<YamlMap, YamlMap>();
  /** By a field, the pages on which a rule or a text names it. */
  readonly #readOn = new Map<YamlMap, Set<YamlMap | undefined>>();

  constructor(form: YamlMap, survey: SurveyContext) {
    this.#form = form;
    this.#survey = survey;
    for (const { key } of this.#pages) if (key) this.#pageKeys.take(key as string);
    for (const { at, text, scope } of survey.readers) {
      for (const { field } of answersNamed(text, scope))
        this.#readOn.set(
          field,
          (this.#readOn.get(field) ?? new Set<YamlMap>()).add(lineageOf(at, survey).at(-2)),
        );
    }
  }

  get #pages(): YamlMap[] {
    return this.#form.pages as YamlMap[];
  }

  /** -1 for what has no place yet. */
  pageOf(field: YamlMap): number {
    return this.#pages.indexOf(lineageOf(field, this.#survey).at(-2)!);
  }

  /** A page that has nothing to show is skipped, so nobody sees this one. */
  #annexOf(index: number): YamlMap {
    const page = this.#pages[index]!;
    if (!this.#annexes.has(page)) {
      const annex = { key: this.#pageKeys.take('calculations'), fields: [] };
      this.#pages.splice(index + 1, 0, annex);
      this.#survey.parents.set(annex, this.#form);
      this.#annexes.set(page, annex);
    }
    return this.#annexes.get(page)!;
  }

  place(field: YamlMap, needs: YamlMap[]): void {
    const { parents, ledger } = this.#survey;
    const old = parents.get(field)?.fields as YamlMap[] | undefined;
    old?.splice(old.indexOf(field), 1);
    parents.delete(field);
    const index = Math.max(0, ...needs.map((each) => this.pageOf(each)));
    let page = this.#pages[index]!;
    if ('when' in page && field.display === 'hidden') {
      if (!this.#readOn.get(field)?.has(page)) page = this.#annexOf(index);
      else ledger.lose(field, behaviour('a calculated value is now stored only if its page is shown'));
    }
    const fields = page.fields as YamlMap[];
    const tops = new Set(needs.map((each) => lineageOf(each, this.#survey).at(-3)));
    fields.splice(fields.findLastIndex((each) => tops.has(each)) + 1, 0, field);
    parents.set(field, page);
  }
}

/** Moves what must move, and notes the position of each part. */
export function arrange(form: YamlMap, { survey }: Namespace): void {
  orderNeighbours(survey);
  const placer = new Placer(form, survey);
  const waiting = new Map(survey.calculations.map((answer) => [answer.field, answer.formula!]));
  const needsOf = new Map(
    Array.from(waiting, ([field, { text, scope }]) => [field, fieldsNeeded(text, scope)]),
  );
  // A calculation needs more than any that it names, so those come first.
  for (const field of [...waiting.keys()].sort((a, b) => needsOf.get(a)!.length - needsOf.get(b)!.length)) {
    const needs = needsOf.get(field)!.filter((each) => each !== field);
    const own = placer.pageOf(field);
    if (own >= 0 && needs.every((each) => placer.pageOf(each) <= own)) continue;
    if (own >= 0 && field.display !== 'hidden') survey.ledger.lose(field, behaviour(MOVED));
    placer.place(field, needs);
  }
  form.pages = (form.pages as YamlMap[]).filter(({ fields }) => (fields as YamlMap[]).length > 0);
  withDescendants(form).forEach((part, position) => survey.positions.set(part, position));
}
