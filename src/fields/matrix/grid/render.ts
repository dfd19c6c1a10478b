import type { Element } from 'hast';
import { h } from 'hastscript';
import { choiceControls, clearButton, listProperties } from '../../../markup/choices.ts';
import { pipedText } from '../../../markup/piping.ts';
import { asParameter, grouped, unseen, type FieldRenderer, type Question } from '../../../markup/question.ts';
import { rowsOf, type Row } from '../rows.ts';

/** The widths, in rem, from which the style can lay a grid out as a table. */
const TABLE_WIDTHS = [26, 32, 35, 48, 64];
/** A form at its default width has this much, even beside an error's bar. */
const USUAL_WIDTH = 35;
/** The part of a table that its columns have. */
const COLUMNS_SHARE = 0.72;
const NARROWEST_COLUMN = 2.2;
const LETTER_WIDTH = 0.42;

const words = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The least width at which no heading breaks inside a word, or else the least that has room for the radios. */
function tableWidth(headings: string[]): number | undefined {
  let column = NARROWEST_COLUMN;
  for (const heading of headings)
    for (const { segment } of words.segment(heading))
      column = Math.max(column, segment.length * LETTER_WIDTH);
  const needed = (each: number): number => (each * headings.length) / COLUMNS_SHARE;
  const least = Math.max(needed(NARROWEST_COLUMN), Math.min(needed(column), USUAL_WIDTH));
  return TABLE_WIDTHS.find((width) => width >= least);
}

function gridRow(question: Question<'matrix'>, { label: rowLabel, asQuestion }: Row): Element {
  const { field, slot, messages } = question;
  const choices = field.columns.map(({ value, label = value }) => ({
    value,
    label: h('span.aw-cell', unseen(pipedText(rowLabel, slot.scope), ': '), pipedText(label, slot.scope)),
  }));
  // The style shows this in each open row while the question has an error.
  const error = field.required ? h('span.aw-row-error', ` ${messages.answerRow}`) : null;
  return h(
    'fieldset.aw-grid-row',
    asParameter(question, rowLabel),
    h('legend', pipedText(rowLabel, slot.scope), error),
    h('div.aw-choices', choiceControls(asQuestion, 'radio', choices)),
  );
}

/** It looks like a table where there is room, and reads as named groups of radios everywhere. */
export const grid: FieldRenderer<'matrix'> = (question) => {
  const headings = question.field.columns.map(({ value, label = value }) => label);
  const head = headings.map((heading) => h('span', pipedText(heading, question.slot.scope)));
  const rows = rowsOf(question).map((row) => gridRow(question, row));
  const table = h(
    'div.aw-grid',
    { dataWidth: tableWidth(headings) },
    h('div.aw-grid-head', { ariaHidden: 'true' }, head),
    h('div', listProperties(question), rows),
  );
  return grouped(question, table, clearButton(question));
};
