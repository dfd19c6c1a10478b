import { h } from 'hastscript';
import { isRecord } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import { choiceControls, clearButton, listProperties, ordered } from '../../markup/choices.ts';
import { pipedText } from '../../markup/piping.ts';
import { asParameter, grouped, type FieldRenderer } from '../../markup/question.ts';

/** Each row is a named group with labelled radios, not a table: it reads well aloud, and stacks on a phone. */
export const matrix: FieldRenderer<'matrix'> = (question) => {
  const { field, path, id, raw, slot, view } = question;
  const cells = isRecord(raw) ? raw : {};
  const rows = ordered(question);
  const firstOpen = rows.find((row) => !own(cells, row.value)) ?? rows[0];
  const groups = rows.map((row, index) => {
    const rowPath = `${path}.${row.value}`;
    const isAnchor = row === firstOpen;
    const asQuestion = {
      ...question,
      view: { ...view, focus: isAnchor && view.focus === path ? rowPath : undefined },
      path: rowPath,
      id: isAnchor ? id : `${id}-${index}`,
      raw: own(cells, row.value),
    };
    return h(
      'fieldset.aw-row',
      asParameter(question, row.label ?? row.value),
      h('legend', pipedText(row.label ?? row.value, slot.scope)),
      h('div.aw-choices', choiceControls(asQuestion, 'radio', field.columns)),
    );
  });
  return grouped(question, h('div', listProperties(question), groups), clearButton(question));
};
