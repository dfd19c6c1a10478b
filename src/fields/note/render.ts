import { h } from 'hastscript';
import { headingTag } from '../../markup/markdown.ts';
import { pipedMarkdown, pipedText } from '../../markup/piping.ts';
import type { FieldRenderer } from '../../markup/question.ts';

export const note: FieldRenderer<'note'> = ({ field: { label, text, hint }, slot: { scope }, level }) => {
  const body = [text, hint].flatMap((source) =>
    source ? pipedMarkdown(source, label ? level + 1 : level, scope) : [],
  );
  // A label alone is the note itself, not a heading over nothing.
  const lead = label ? h(body.length ? headingTag(level) : 'p', pipedText(label, scope)) : null;
  return h('div.aw-note', lead, body);
};
