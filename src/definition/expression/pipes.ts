/** The check of `{{ key }}` in the texts that a visitor reads. */
import type { Text } from '../../engine/form.ts';
import { BRACES, PIPE } from '../../engine/pipe.ts';
import type { Place, Report } from '../../syntax/report.ts';
import type { Node, TextNode } from '../../syntax/node.ts';
import { code } from '../../syntax/phrases.ts';
import { resolve } from './names.ts';
import { levelsOf } from './outline.ts';
import { reportMistake } from '../../syntax/expression/rule.ts';
import { attempt, Mistake } from '../../syntax/expression/term.ts';
import { rowOf, type Context } from './types.ts';
import { OUTCOME_PIPE } from '../../engine/outcome.ts';
import { versionsOf } from './texts.ts';

const WHOLE_PIPE = new RegExp(`^${PIPE.source}$`);
const KEY = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;

/** Finding a place takes a pass over the text, so a text full of faults gets only its first few. */
export const MAX_MISTAKES = 10;

/** Where Markdown or a mail program takes what follows for an address. */
const ADDRESS = /(?:\]\(\s*|^ {0,3}\[[^[\]\n]*\]:\s*|\b(?:https?:\/\/|mailto:|www\.))[^\s)]*/gim;

/** A check of one pipe beyond its key. It throws a `Mistake`. */
export type PipeRule = (braces: string, start: number, text: string) => void;

/** Anyone can have a receipt sent to anyone, so what they type must not decide where its links lead. */
export function outsideLinks(): PipeRule {
  const addresses = new Map<string, RegExpExecArray[]>();
  return (braces, start, text) => {
    if (!addresses.has(text))
      addresses.set(text, [...text.replace(BRACES, (pipe) => 'x'.repeat(pipe.length)).matchAll(ADDRESS)]);
    if (
      !addresses.get(text)!.some(({ 0: address, index }) => start > index && start < index + address.length)
    )
      return;
    throw new Mistake(
      start,
      'an answer cannot be part of a link in a mail',
      `take ${code(braces)} out of the address`,
    );
  };
}

export const inNoSubject: PipeRule = (braces, start) => {
  throw new Mistake(start, "a mail's subject cannot show an answer", `move ${code(braces)} to \`text\``);
};

export function outcomeUnknown(at: number): Mistake {
  const message = '`outcome()` is not known until the response is stored';
  return new Mistake(at, message, 'use it in `thanks` or `receipt`');
}

function checkPipe(braces: string, start: number, context: Context | undefined, rule: () => void): void {
  const [, key = '', row] = WHOLE_PIPE.exec(braces) ?? [];
  const isOutcome = key === OUTCOME_PIPE && row === undefined;
  if (isOutcome && context?.isSent) return;
  rule();
  if (isOutcome) throw outcomeUnknown(start);
  if (!context) {
    throw new Mistake(start, 'this text cannot show an answer', `remove ${code(braces)}`);
  }
  const advice = 'work it out in a `calculated` field, and name that here';
  if (!KEY.test(key)) throw new Mistake(start, `${code(braces)} must hold just a key`, advice);
  const at = start + braces.indexOf(key);
  const entry = resolve(key, at, context);
  // Text is filled in once every field is judged, when a later namesake in the instance would win.
  if (levelsOf(context.view).find((level) => level.entries.has(key)) !== entry.level) {
    throw new Mistake(at, `${code(key)} is a key both inside and outside this repeat`, 'rename one of them');
  }
  const type = context.types.get(entry);
  if (row === undefined || !type) return;
  if (type.kind !== 'matrix') {
    throw new Mistake(at, `${code(key)} is not a matrix, so text can show only the whole of it`, advice);
  }
  rowOf(type, row, at + key.length + 1);
}

/** The scalar that holds `text`: the node itself, or one of its translations. */
export function scalarsOf(text: string, node: Partial<Node>): TextNode[] {
  if (node.kind === 'text') return node.text!.trim() === text ? [node as TextNode] : [];
  if (node.kind !== 'map') return [];
  return [...node.entries!.values()].flatMap(({ value }) =>
    value.kind === 'text' ? scalarsOf(text, value) : [],
  );
}

/** Without a context, no answer may be named. */
export function checkPipes(
  words: Text | undefined,
  place: Place,
  context: Context | undefined,
  report: Report,
  rule?: PipeRule,
): void {
  for (const text of versionsOf(words)) {
    let mistakes = 0;
    for (const { 0: braces, index } of text.matchAll(BRACES)) {
      const mistake = attempt(() => checkPipe(braces, index, context, () => rule?.(braces, index, text)));
      if (!(mistake instanceof Mistake) || mistake.fix === undefined) continue;
      const nodes = scalarsOf(text, place);
      if (nodes.length === 0) report.error(place, mistake.message, mistake.fix);
      for (const node of nodes) reportMistake(mistake, node, report);
      if (++mistakes === MAX_MISTAKES) break;
    }
  }
}
