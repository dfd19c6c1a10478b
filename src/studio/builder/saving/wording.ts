/** Words a diagnostic for someone who sees controls, and not the text. The source view shows it as it came. */
import type { Diagnostic } from '../../../syntax/diagnostic.ts';

type Rule = [pattern: RegExp, words: string];

const NO_QUESTIONS = 'there are no questions here yet';

/** The first that matches replaces both the message and its fix. */
const WHOLE: [message: RegExp, words: string, fix: string][] = [
  [/^`fields` is empty$|^this (form|page|field|group|repeat) has no `fields`/, NO_QUESTIONS, 'add one'],
  [/^`pages` is empty$/, 'the form has no pages', 'add one'],
  [/^`label` is empty( in every language)?$|has no `label`$/, 'this has no wording yet', 'type it in'],
  [/^`name` is empty( in every language)?$|has no `name`$/, 'the form has no title', 'type one'],
  [/^this option is empty$/, 'this option is empty', 'type its words, or remove it'],
  [/^this note has nothing to show$/, 'this note has nothing to show', 'type its text'],
  [/^this ending is empty$/, 'this ending is empty', 'type a message, or an address to go to'],
];

const IN_FIXES: Rule[] = [
  [/^write it like `[{[].*/, 'mend it in the source view'],
  [/^(if it is text, put it|put the text) in quotes.*/, 'type it again, or mend it in the source view'],
  [/,? such as `[^`]*(: |[{[])[^`]*`$/, ''],
  [/^add `locales.*/, 'add its languages under Translations'],
  [/^write `workspace: (.*)`$/, 'set the workspace to $1 again'],
  [/^remove one, or give each a `value` of its own$/, 'remove one, or give each its own value'],
];

const TERMS: Rule[] = [
  [/`when`/g, 'condition'],
  [/`fields`/g, 'questions'],
  [/\bfield(s?)\b/g, 'question$1'],
  [/\blocale(s?)\b/g, 'language$1'],
];

function reworded(text: string, rules: Rule[]): string {
  return rules.reduce((words, [pattern, replacement]) => words.replace(pattern, replacement), text);
}

/** What stands in backticks is the author's own text, unless it is a whole term. */
function inPlainTerms(text: string): string {
  const parts = text.split(/(`[^`]*`)/).map((part, index) => {
    if (index % 2 === 0 || /^`(when|fields)`$/.test(part)) return reworded(part, TERMS);
    return `“${part.slice(1, -1)}”`;
  });
  return parts.join('');
}

export function forBuilder(diagnostic: Diagnostic): Diagnostic {
  const [, words = diagnostic.message, fix = reworded(diagnostic.fix, IN_FIXES)] =
    WHOLE.find(([pattern]) => pattern.test(diagnostic.message)) ?? [];
  const message = inPlainTerms(words);
  return {
    ...diagnostic,
    message: message.charAt(0).toUpperCase() + message.slice(1),
    fix: inPlainTerms(fix),
  };
}
