/** The source view's colours. They are the Studio's own variables, so they follow light and dark. */
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const highlighting = HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], color: 'var(--accent)' },
  { tag: [tags.string, tags.special(tags.string)], color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: [tags.punctuation, tags.meta], color: 'var(--muted)' },
  { tag: [tags.labelName, tags.typeName, tags.keyword], color: 'var(--caution)' },
]);

const wavy = (colour: string): Record<string, string> => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy ${colour}`,
  textUnderlineOffset: '3px',
});

const theme = EditorView.theme({
  '&': { height: '100%', color: 'var(--text)', fontSize: '0.85rem' },
  // A phone zooms in on a smaller text.
  '@media (pointer: coarse)': { '.cm-content': { fontSize: '16px' } },
  '&.cm-focused': { outline: '2px solid var(--accent)', outlineOffset: '-2px' },
  '.cm-scroller': { fontFamily: 'ui-monospace, monospace', lineHeight: '1.55' },
  '.cm-content': { padding: '0.6rem 0 4rem', caretColor: 'var(--text)' },
  // What wraps must not look like a key at the margin.
  '.cm-line': { paddingLeft: 'calc(6px + 8ch)', textIndent: '-8ch' },
  '.cm-gutters': { border: '0', background: 'transparent', color: 'var(--muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '2.4rem' },
  '.cm-activeLine': { background: 'transparent' },
  '&.cm-focused .cm-activeLine': { background: 'var(--hover)' },
  '.cm-line.selected': { boxShadow: 'inset 3px 0 var(--accent)' },
  '.cm-lintRange-error': wavy('var(--error)'),
  '.cm-lintRange-warning': wavy('var(--caution)'),
  '.cm-tooltip': {
    maxWidth: '26rem',
    border: '1px solid var(--line)',
    background: 'var(--surface)',
    boxShadow: 'var(--lift)',
    fontFamily: 'system-ui, sans-serif',
  },
});

export const look = [theme, syntaxHighlighting(highlighting)];
