import { h } from 'hastscript';
import { headingTag, markdown } from '../../render/markdown.ts';
import type { FieldRenderer } from '../../render/question.ts';

export const note: FieldRenderer = ({ field: { label, text, hint }, path, level }) => {
  const body = [text, hint].flatMap((source) => (source ? markdown(source, label ? level + 1 : level) : []));
  // A label alone is the note itself, not a heading over nothing.
  const lead = label ? h(body.length ? headingTag(level) : 'p', label) : null;
  return h('div.aw-note', { dataField: path }, lead, body);
};
