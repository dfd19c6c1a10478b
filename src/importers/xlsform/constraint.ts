/** A constraint becomes the field's own bounds where it can, and a check for the rest. */
import { own } from '../../engine/submission.ts';
import type { YamlMap, YamlText } from '../imported.ts';
import { MIRRORED, tryTranslating } from '../expressions.ts';
import type { OutlineItem } from './outline.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { answered, join, not, TRUE, truth, type Fragment } from './fragments.ts';
import { loseColumns, textOf } from './texts.ts';
import { translate, type XPathContext } from './translate.ts';
import type { XPath } from './xpath.ts';
import { answerShape, takes } from '../ask-type.ts';

type Bounds = Record<string, string | number>;

const MIRRORS: Record<string, string> = { ...MIRRORED, '=': '=' };

function conjuncts(tree: XPath): XPath[] {
  return tree.is === 'call' && tree.name === 'and' ? tree.args.flatMap(conjuncts) : [tree];
}

/** A `pattern` runs in Unicode mode, which refuses a needless backslash, and needs one before the `-` of `[\w-.]`. */
function toPattern(regex: string): string {
  const unescape = (text: string): string =>
    text.replace(/\\(.)/gu, (escape, sign: string) => (/[ !"#%&',:;<=>@_`~]/.test(sign) ? sign : escape));
  return regex
    .replace(/^\^|(?<!\\)\$$/g, '')
    .replace(/\[(?:\\.|[^\]\\])*\]|\\./gu, (part) =>
      part === '\\-' ? '-' : unescape(part).replace(/(\\[dsw])-(?!\])/gi, '$1\\-'),
    );
}

function range(
  operator: string,
  bound: number,
  isWhole: boolean,
  [min, max]: [string, string],
): Bounds | undefined {
  if (!isFinite(bound) || (isWhole && !Number.isInteger(bound))) return undefined;
  if (operator === '=') return { [min]: bound, [max]: bound };
  if (operator.endsWith('=')) return { [operator === '>=' ? min : max]: bound };
  if (!isWhole) return undefined;
  return operator === '>' ? { [min]: bound + 1 } : { [max]: bound - 1 };
}

/** The patterns of `regex(., …)`, or of several joined by `or`. */
function patternOf(tree: XPath, isSelf: (part?: XPath) => boolean): string | undefined {
  if (tree.is !== 'call') return undefined;
  const [left, right] = tree.args;
  if (tree.name === 'regex')
    return isSelf(left) && right?.is === 'literal' ? toPattern(right.value) : undefined;
  if (tree.name !== 'or') return undefined;
  const patterns = tree.args.map((part) => patternOf(part, isSelf));
  return patterns.includes(undefined) ? undefined : patterns.join('|');
}

function boundsOf(tree: XPath, item: OutlineItem, field: YamlMap): Bounds | undefined {
  if (tree.is !== 'call' || tree.args.length !== 2) return undefined;
  const isSelf = (part: XPath = { is: 'self' }): boolean =>
    part.is === 'self' || (part.is === 'answer' && part.name === item.name);
  const [left, right] = tree.args.map((part) =>
    part.is === 'call' && part.name === 'date' ? (part.args[0] ?? part) : part,
  ) as [XPath, XPath];
  const isText = takes(field, 'pattern');
  const pattern = isText && patternOf(tree, isSelf);
  if (pattern) return { pattern };
  const mirror = own(MIRRORS, tree.name);
  const [subject, operator, bound] = left.is === 'literal' ? [right, mirror, left] : [left, tree.name, right];
  if (!mirror || !operator || bound.is !== 'literal' || !bound.value) return undefined;
  const number = Number(bound.value);
  if (subject.is === 'call' && isSelf(subject.args[0])) {
    if (subject.name === 'string-length' && isText)
      return range(operator, number, true, ['minLength', 'maxLength']);
    const isCount = subject.name === 'count-selected' && answerShape(field).list === 'ticked';
    return isCount ? range(operator, number, true, ['min', 'max']) : undefined;
  }
  if (!isSelf(subject)) return undefined;
  if (takes(field, 'step')) return range(operator, number, field.step === 1, ['min', 'max']);
  if (answerShape(field).kind !== 'date' || !/^[<>]=$/.test(operator)) return undefined;
  return { [operator === '>=' ? 'min' : 'max']: bound.value };
}

/** It names the question, since the list of errors at the top of a page shows only the message. */
function defaultMessage(label: YamlText): string {
  const question = typeof label === 'string' ? label : (label.en ?? Object.values(label)[0]!);
  return `The answer to “${question}” is not allowed`;
}

/** Sets the bounds of `field`, and gives the check that it needs besides. */
export function constrain(item: OutlineItem, field: YamlMap, book: WorkbookIndex): YamlMap | undefined {
  const self = book.fragmentOf(item, item);
  const errors: string[] = [];
  const carry = (part: XPath, context: XPathContext, extent: string): Fragment => {
    const bounds = boundsOf(part, item, field);
    if (bounds && !Object.keys(bounds).some((key) => key in field)) {
      Object.assign(field, bounds);
      errors.push(...Object.keys(bounds));
      return TRUE;
    }
    const condition = tryTranslating(
      () => truth(translate(part, { ...context, self: { ...self, isAnswered: true } })),
      (why) => book.ledger.lose(field, `${extent} \`${item.cells.get('constraint')!}\` was left out: ${why}`),
    );
    return condition ?? TRUE;
  };
  const parts =
    book.withXPath(item, 'constraint', field, (tree, context) =>
      conjuncts(tree).map((part) =>
        carry(part, context, part === tree ? 'constraint' : 'part of constraint'),
      ),
    ) ?? [];
  const wording = errors.length
    ? textOf(item, 'constraint_message', field, book, { unpiped: true })
    : undefined;
  if (wording) field.messages = Object.fromEntries(errors.map((error) => [error, wording]));

  // A constraint does not apply to an empty answer.
  const assert = join('or', not(answered(self)), join('and', ...parts));
  if (assert === TRUE) {
    if (!errors.length)
      loseColumns(item, (column) => column === 'constraint_message', field, book, 'no rule shows it');
    return undefined;
  }
  const written = textOf(item, 'constraint_message', field, book);
  if (!written && book.languages.locales.some((locale) => !/^en\b/.test(locale)))
    book.ledger.lose(field, 'it has no constraint_message, so its check has an English one');
  const message = written ?? defaultMessage(field.label as YamlText);
  return book.ledger.track({ assert: assert.code, message, field: item.key }, item.place);
}
