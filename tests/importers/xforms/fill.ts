/** Answers a form in ODK's engine at random, as a person would: in order, and only what is shown. */
import type { AnyNode } from '@getodk/xforms-engine';
import type { Dice } from '../../parity/generate.ts';

const DAY = 86_400_000;
const WORDS = [
  'a',
  'yes',
  'Ann Lee',
  'AB-123',
  'ABC-123',
  '5',
  '05',
  '12.5',
  '123456',
  '0881234567',
  'a@b.org',
];
const NUMBERS = [0, 1, 1, 2, 2, 3, 4, 5, 7, 12, 18, 30, 45, 99, 150, -1, -3];
const DAYS_AGO = [0, 1, 3, 20, 45, 100, 200, 400, 2000, 5000, 9000, 15_000, 25_000, -1, -20, -150];
/** More would only make a run slow. */
const MOST_INSTANCES = 4;

export function rulesOf(node: AnyNode): Record<string, string> {
  const { bind } = node.definition;
  const rules = {
    relevant: bind.relevant,
    calculation: bind.calculate,
    constraint: bind.constraint,
    required: bind.required,
  };
  return Object.fromEntries(Object.entries(rules).map(([column, rule]) => [column, rule?.expression ?? '']));
}

export function nameOf(node: AnyNode): string {
  return node.definition.nodeset.split('/').at(-1)!;
}

/** What a question's answers are drawn from, beside the usual ones. */
export interface Hints {
  /** The numbers and texts in the rules that name it. */
  literalsOf: (name: string) => string[];
  /** It says how often a repeat is asked. */
  isCount: (name: string) => boolean;
}

function typed(type: string, name: string, dice: Dice, hints: Hints): string {
  const literals = hints.literalsOf(name);
  const near = literals
    .filter((each) => /^-?\d{1,8}$/.test(each))
    .flatMap((each) => [-1, 0, 1].map((step) => Number(each) + step));
  const whole = hints.isCount(name)
    ? dice.below(MOST_INSTANCES + 1)
    : dice.pick(near.length && dice.percent(50) ? near : NUMBERS);
  const day = new Date(Date.now() - (dice.pick(DAYS_AGO) + dice.pick([0, 0, dice.below(30)])) * DAY)
    .toISOString()
    .slice(0, 10);
  const time = dice.pick(['00:00', '09:30', '12:00', '18:45']);
  if (type === 'int') return String(whole);
  if (type === 'decimal') return String(whole + dice.pick([0, 0.5, -0.5, 0.25]));
  if (type === 'date') return day;
  if (type === 'time') return `${time}:00.000Z`;
  if (type === 'dateTime') return `${day}T${time}:00.000Z`;
  if (type === 'geopoint') return `${whole % 90} 12.5 0 5`;
  return dice.pick([...WORDS, ...literals]).trim();
}

function answer(node: AnyNode, dice: Dice, hints: Hints): void {
  if (node.nodeType === 'select' || node.nodeType === 'rank') {
    const values = node.currentState.valueOptions.map(({ value }) => value);
    const some = values.length ? dice.times(1, 3, () => dice.pick(values)) : [];
    // The first choice is often the "yes" that opens the rest of a form.
    const one = dice.percent(30) ? values.slice(0, 1) : some.slice(0, 1);
    if (node.nodeType === 'rank') node.setValues([...new Set([...some, ...values])]);
    else
      node.selectValues(node.selectType === 'select1' ? one : values.filter((value) => some.includes(value)));
  } else if (node.nodeType === 'trigger') node.setValue(true);
  else if (node.nodeType === 'range') {
    const { start, end, step } = node.definition.bounds;
    const steps = Math.floor(Math.abs((Number(end) - Number(start)) / Number(step)));
    node.setValue(Math.min(Number(start), Number(end)) + dice.below(steps + 1) * Math.abs(Number(step)));
  } else if (node.nodeType === 'input')
    (node.setValue as (value: string) => unknown)(typed(node.valueType, nameOf(node), dice, hints));
}

export function fill(node: AnyNode, dice: Dice, hints: Hints): void {
  if (!node.currentState.relevant && node.nodeType !== 'repeat-range:uncontrolled') return;
  if (node.nodeType === 'repeat-range:uncontrolled') {
    const missing = 1 + dice.below(MOST_INSTANCES - 1) - node.currentState.children.length;
    if (missing > 0) node.addInstances(undefined, missing);
  }
  const { children, readonly } = node.currentState;
  if (children) for (const child of children) fill(child, dice, hints);
  if (children || readonly || rulesOf(node).calculation || dice.percent(12)) return;
  // Most refused answers are put right, or little of the form's logic would be reached.
  const tries = dice.percent(80) ? 6 : 1;
  for (let tried = 0; tried < tries; tried++) {
    answer(node, dice, hints);
    if (!('constraint' in node.validationState) || node.validationState.constraint.valid) break;
  }
}
