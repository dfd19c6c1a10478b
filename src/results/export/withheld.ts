/** Whether an expression reads only answers that an export holds. */
import { operationsOf, type Rule } from '../../engine/expression.ts';
import { everyField, type Field } from '../../engine/form.ts';
import { isUpload } from './columns/answers.ts';
import type { ExportColumn } from './columns/column.ts';
import type { Plan } from './plan.ts';
import { encloses, type Sheet } from './sheets.ts';

/** Where an expression stands. */
export interface Scope {
  version: string;
  /** The path of its repeat, or empty. */
  sheet: string;
  /** The field that has it. A page's has none. */
  field?: Field;
}

/** A bare key is the nearest earlier field: of the same entry, and then of each level around it. */
function sheetOf(key: string, sheet: Sheet, scope: Scope): Sheet {
  if (!sheet.outer) return sheet;
  const members = everyField([sheet.outer.column.fields.get(scope.version)!]);
  const isEarlier = members
    .slice(0, members.indexOf(scope.field!) + 1)
    .some(
      (member) =>
        member.key === key &&
        member !== scope.field &&
        sheet.columns.some(({ fields }) => fields.get(scope.version) === member),
    );
  return isEarlier ? sheet : sheetOf(key, sheet.outer.sheet, scope);
}

function isHeld(plan: Plan, sheet: Sheet, version: string, [key, ...rest]: string[]): boolean {
  const { sheets, all, chosen } = plan;
  const own = sheet.columns.filter((column) => column.key === key && column.fields.has(version));
  if (own.length === 0) return false;
  const field = own[0]!.fields.get(version)!;
  const inner = field.fields && sheets.find(({ outer }) => outer?.column === own[0]);
  // Any column of a repeat shows its entries.
  if (inner && rest.length > 0) return isHeld(plan, inner, version, rest);
  if (inner) return chosen.some((column) => column.source === own[0] || encloses(inner, column.sheet));

  const columns = all.filter(
    ({ sheet: on, source }) => on === sheet && source && source.key === key && source.fields.has(version),
  );
  const isChosen = (column: ExportColumn): boolean => chosen.includes(column);
  if (isUpload(field)) return columns.some(isChosen);
  const row = columns.filter(({ source }) => rest.length > 0 && source!.part === rest[0]);
  return (row.length > 0 ? row : columns).every(isChosen);
}

export function readsOnlyHeld(plan: Plan, { tree }: Rule, scope: Scope): boolean {
  const start = plan.sheets.find(({ name }) => name === scope.sheet)!;
  return operationsOf(tree).every(([name, ...steps]) => {
    // An index picks an entry, and names no question.
    const path = steps.filter((step) => typeof step === 'string');
    return name !== 'get' || isHeld(plan, sheetOf(path[0]!, start, scope), scope.version, path);
  });
}
