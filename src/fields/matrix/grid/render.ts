import type { Element } from 'hast';
import { h } from 'hastscript';
import { choiceControls, clearButton, listProperties } from '../../../markup/choices.ts';
import { longestWord } from '../../../markup/longest-word.ts';
import { pipedText } from '../../../markup/piping.ts';
import { asParameter, grouped, unseen, type FieldRenderer, type Question } from '../../../markup/question.ts';
import { rowsOf, type Row } from '../rows.ts';

/** The widths, in rem, from which the style can lay a grid out as a table. */
const TABLE_WIDTHS = [26, 32, 35, 48, 64];
/** The part of a table that its columns have. */
const COLUMNS_SHARE = 0.72;
const NARROWEST_COLUMN = 2.2;
const LETTER_WIDTH = 0.46;

/** The least width at which each column has room for its radio and its longest word. */
function tableWidth(headings: string[]): number | undefined {
  const columns = headings.map((heading) => Math.max(NARROWEST_COLUMN, longestWord(heading) * LETTER_WIDTH));
  const least = columns.reduce((sum, column) => sum + column, 0) / COLUMNS_SHARE;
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
