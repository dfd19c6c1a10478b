import { isRecord } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import { ordered } from '../../markup/choices.ts';
import type { Question } from '../../markup/question.ts';

export interface Row {
  label: string;
  /** The row as a question of its own, for its radios. */
  asQuestion: Question<'matrix'>;
}

/** In the order shown. The first open row takes the field's id, so that a link in the error summary lands on it. */
export function rowsOf(question: Question<'matrix'>): Row[] {
  const { path, id, raw, view } = question;
  const cells = isRecord(raw) ? raw : {};
  const rows = ordered(question);
  const firstOpen = rows.find((row) => !own(cells, row.value)) ?? rows[0];
  return rows.map((row, index) => {
    const rowPath = `${path}.${row.value}`;
    const isAnchor = row === firstOpen;
    const asQuestion = {
      ...question,
      view: { ...view, focus: isAnchor && view.focus === path ? rowPath : undefined },
      path: rowPath,
      id: isAnchor ? id : `${id}-${index}`,
      raw: own(cells, row.value),
    };
    return { label: row.label ?? row.value, asQuestion };
  });
}
