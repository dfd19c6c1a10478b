/** `select` and `multiselect` on the server, which has every row of a list. */
import type { AnswerType } from '../../engine/answer-type.ts';
import { placeOf, type Field } from '../../engine/form.ts';
import { listOf } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { Slot } from '../../engine/verdict.ts';
import * as choice from '../choice/answer.ts';
import { filterOf, listed, type FindOption, type HasRows } from './listed.ts';
import { isHeld, listOfRows } from './option-list.ts';
import { fromControls } from './posted.ts';
import { cellOf, findOption, labelOfValue } from './rows.ts';

/** A draft's blank page is made before its list is stored. Its default was checked when it was read. */
const find: FindOption = (field, text, scope) =>
  !isHeld(field.optionsFrom!) && listOf(field.default).includes(text)
    ? undefined
    : findOption(field, text, scope);

const hasRows: HasRows = (field, scope) =>
  !isHeld(field.optionsFrom!) || listOfRows(field.optionsFrom!).offersAny(filterOf(field, scope));

/** The file's order and then the field's own, whatever order a caller lists them in. */
function inListOrder(values: unknown[], { optionsFrom, options }: Field): unknown[] {
  if (!isHeld(optionsFrom!)) return values;
  const list = listOfRows(optionsFrom!);
  const rowOf = (value: unknown): number =>
    list.rowOf(value as string, []) ?? LIMITS.listRows + 1 + placeOf(options!, value);
  return values.toSorted((a, b) => rowOf(a) - rowOf(b));
}

function onServer(base: AnswerType, isList: boolean): AnswerType {
  const type = listed(base, find, hasRows);
  return {
    ...type,
    schema(field) {
      const schema = type.schema(field);
      if (field.optionsFrom && isList) schema.maxItems ??= LIMITS.options;
      return schema;
    },
    read(raw, field, localised, slot) {
      if (!field.optionsFrom) return base.read(raw, field, localised);
      const sent = fromControls(raw, isList);
      // Too many are refused whatever they are, so none is looked up.
      if (sent === undefined || listOf(sent).length > LIMITS.options) return sent;
      const value = type.read(isList ? listOf(sent) : sent, field, localised, slot);
      return isList && value ? inListOrder(value as unknown[], field) : value;
    },
    labelOf: (value, field, slot) => labelOfValue(field, value, (slot as Partial<Slot> | undefined)?.scope),
    cellOf: (value, column, slot) => cellOf((slot as Slot).field, value, column, (slot as Slot).scope),
  };
}

export const select = onServer(choice.select, false);
export const multiselect = onServer(choice.multiselect, true);
