/** A choice whose options may come from a file. The server has every row, and a page only those that it looked up. */
import type { AnswerType } from '../../engine/answer-type.ts';
import { mayOfferNothing, type Field, type Option } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import { evaluate, type Scope, type Slot } from '../../engine/verdict.ts';
import type { Filter, ListedOption } from './option-list.ts';

/** The option that a text means there. It is null if there is none, and undefined while a page has not heard. */
export type FindOption = (field: Field, text: string, scope?: Scope) => ListedOption | null | undefined;

/** Whether a question's file has a row for the earlier answers. It is undefined while a page has not heard. */
export type HasRows = (field: Field, scope: Scope) => boolean | undefined;

const NO_OPTIONS: Option[] = [];

/** What `match` asks of a row, given the earlier answers. */
export function filterOf({ optionsFrom }: Field, scope: Scope): Filter {
  return (optionsFrom!.match ?? []).map(({ column, rule }) => {
    const texts = listOf(evaluate(rule.tree, scope)).map(String);
    return [column, texts.length > 0 ? texts : ['']];
  });
}

/** Whether a page refuses it as unanswered without having heard that there is anything to choose. */
export function awaitsRows(slot: Slot): boolean {
  const { field, type, fault } = slot;
  return !!field.optionsFrom && fault?.code === 'required' && type!.offersAny!(field, slot) === undefined;
}

/** Adds to `select` or `multiselect`. What `find` cannot tell yet passes, since the server has the last word. */
export function listed(base: AnswerType, find: FindOption, hasRows: HasRows): AnswerType {
  const optionOf = (field: Field, item: unknown, slot?: object): ReturnType<FindOption> =>
    field.optionsFrom && typeof item !== 'object'
      ? find(field, (item as string | number).toString().trim(), (slot as Slot | undefined)?.scope)
      : undefined;
  return {
    schema(field) {
      const schema = base.schema(field);
      if (field.optionsFrom) delete (schema.items ?? schema).enum;
      return schema;
    },
    read(raw, field, localised, slot) {
      const resolve = (item: unknown): unknown => optionOf(field, item, slot)?.value ?? item;
      // `find` has matched the field's own options. The base would take the row `NA` for an option `na`.
      const matching = field.optionsFrom ? ({ options: NO_OPTIONS } as Field) : field;
      return base.read(Array.isArray(raw) ? raw.map(resolve) : resolve(raw), matching, localised);
    },
    check: (value, field, slot) =>
      listOf(value).some((item) => optionOf(field, item, slot) === null)
        ? ['option']
        : base.check!(value, field, slot),
    offersAny: (field, slot) => !mayOfferNothing(field) || hasRows(field, (slot as Slot).scope),
    labelOf: (value, field, slot) => optionOf(field, value, slot)?.label,
    cellOf: (value, column, slot) => optionOf((slot as Slot).field, value, slot)?.columns?.[column],
  };
}
