/** A constraint becomes the field's own bounds where it can, and a check for the rest. */
import { own } from '../../engine/submission.ts';
import { answerShape, takes } from '../ask-type.ts';
import { MIRRORED, tryTranslating } from '../expressions.ts';
import { behaviour, content, type Holder, type YamlMap } from '../imported.ts';
import { answerOf } from './answers.ts';
import type { XPathContext } from './logic/context.ts';
import { SEARCHING_PATTERN } from './logic/differences.ts';
import { answered, atom, join, not, TRUE, type Fragment } from './logic/fragments.ts';
import { patternsOf } from './logic/patterns.ts';
import { conjuncts, HERE, type XPath } from './logic/xpath.ts';
import { repeatsAround, type OutlineItem } from './outline.ts';
import { repeatToLeave } from './references.ts';
import { asCondition, loseRule, withRule } from './rules.ts';
import { loseColumns, questionOf, textOf } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';

type Bounds = Record<string, string | number>;

const MIRRORS: Record<string, string> = { ...MIRRORED, '=': '=' };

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
function patternOf(
  tree: XPath,
  isSelf: (part?: XPath) => boolean,
  context: XPathContext,
): string | undefined {
  if (tree.is !== 'call') return undefined;
  const [left, right] = tree.args;
  if (tree.name === 'regex' && isSelf(left) && right?.is === 'literal') {
    const { parts, isAnchored } = patternsOf(right.value);
    if (!isAnchored) context.differs(SEARCHING_PATTERN);
    return parts.length === 1 ? parts[0]!.pattern : undefined;
  }
  if (tree.name !== 'or') return undefined;
  const patterns = tree.args.map((part) => patternOf(part, isSelf, context));
  return patterns.includes(undefined) ? undefined : patterns.join('|');
}

function boundsOf(tree: XPath, item: OutlineItem, field: YamlMap, context: XPathContext): Bounds | undefined {
  if (tree.is !== 'call' || tree.args.length !== 2) return undefined;
  const isSelf = (part: XPath = HERE): boolean =>
    part.is === 'path' &&
    part.steps.length === 0 &&
    (part.start === 'here' || (part.start === 'row' && part.name === item.name));
  const [left, right] = tree.args.map((part) =>
    part.is === 'call' && part.name === 'date' ? (part.args[0] ?? part) : part,
  ) as [XPath, XPath];
  const isText = takes(field, 'pattern');
  const pattern = isText && patternOf(tree, isSelf, context);
  if (pattern) return { pattern };
  const mirror = own(MIRRORS, tree.name);
  const [subject, operator, bound] = left.is === 'literal' ? [right, mirror, left] : [left, tree.name, right];
  if (!mirror || !operator || bound.is !== 'literal' || !bound.value) return undefined;
  const number = Number(bound.value);
  if (subject.is === 'call' && isSelf(subject.args[0])) {
    if (subject.name === 'string-length' && isText && number > 0)
      return range(operator, number, true, ['minLength', 'maxLength']);
    const isCount = subject.name === 'count-selected' && answerShape(field).list === 'ticked';
    return isCount && number > 0 ? range(operator, number, true, ['min', 'max']) : undefined;
  }
  if (!isSelf(subject)) return undefined;
  // A scale has its ends already.
  if (takes(field, 'minLabel')) return undefined;
  if (takes(field, 'step')) return range(operator, number, field.step === 1, ['min', 'max']);
  if (
    answerShape(field).kind !== 'date' ||
    !/^[<>]=$/.test(operator) ||
    !/^\d{4}-\d\d-\d\d$/.test(bound.value)
  )
    return undefined;
  return { [operator === '>=' ? 'min' : 'max']: bound.value };
}

/** The check of a rule over all instances of a repeat belongs to the level around it. */
function addCheck(
  item: OutlineItem,
  shownOn: OutlineItem,
  assert: Fragment,
  field: YamlMap,
  book: WorkbookIndex,
): Holder {
  const written = textOf(item, 'constraint_message', field, book);
  if (!written && book.languages.locales.some((locale) => !/^en\b/.test(locale)))
    book.ledger.lose(
      field,
      content('a constraint has no constraint_message, so its check has an English one'),
    );
  const check = {
    assert: assert.code,
    message: written ?? `The answer to “${questionOf(field)}” is not allowed`,
    field: shownOn === item ? field.key : shownOn.key,
  };
  book.levelOf(repeatsAround(shownOn).at(-1)).checks.push(book.ledger.track(check, item.place));
  return [check, 'assert'];
}

/** Sets the bounds of `field`, and adds the checks that it needs besides. */
export function constrain(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const cell = { item, column: 'constraint', subject: field, book };
  const errors: string[] = [];
  const holders: Holder[] = [];
  const carry = (part: XPath, context: XPathContext): Fragment => {
    const bounds = field.key === item.key && boundsOf(part, item, field, context);
    if (!bounds || Object.keys(bounds).some((key) => key in field)) return asCondition(part, context);
    Object.assign(field, bounds);
    errors.push(...Object.keys(bounds));
    return TRUE;
  };
  const parts = withRule(cell, conjuncts)?.map((part) => {
    const repeat = repeatToLeave(item, book.references.in(part, item));
    if (!repeat) return withRule(cell, carry, part);
    const whole = withRule({ ...cell, item: { ...item, liftedFrom: repeat } }, asCondition, part);
    if (!whole) return undefined;
    loseRule(
      cell,
      behaviour('a constraint over all entries of its repeat is now checked once, on the repeat'),
    );
    holders.push(
      addCheck(item, repeat, join('or', not(answered(answerOf(repeat, book))), whole), field, book),
    );
    return TRUE;
  });
  const wording = errors.length
    ? textOf(item, 'constraint_message', field, book, { unpiped: true })
    : undefined;
  if (wording)
    field.messages = {
      ...(field.messages as YamlMap),
      ...Object.fromEntries(errors.map((error) => [error, wording])),
    };

  // A constraint does not apply to an empty answer.
  const assert = tryTranslating(
    () =>
      join(
        'or',
        not(answered(atom(item.key, item.type.kind))),
        join('and', ...(parts ?? []).map((part) => part ?? TRUE)),
      ),
    (why) => loseRule(cell, behaviour('a constraint, or a part of one, was left out', why)),
  );
  if (assert && assert !== TRUE) holders.push(addCheck(item, item, assert, field, book));
  else if (!errors.length && !holders.length)
    loseColumns(item, (column) => column === 'constraint_message', field, book);
  const isCarried = !!assert && parts?.every(Boolean);
  if (item.cells.has('constraint'))
    book.ledger.countRule(
      'conditions',
      isCarried ? [...holders, ...errors.map((key): Holder => [field, key])] : undefined,
    );
}
