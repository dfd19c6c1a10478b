/** Expressions over a form's own keys, in each place that takes one. */
import { fieldsOf } from '../../../src/engine/form.ts';
import type { Dice } from '../../parity/generate.ts';
import { damageText } from '../damage.ts';
import { answersFor, KINDS, pathsIn, soundForm, type Draft } from '../forms.ts';
import type { Target } from '../run.ts';
import { oddName, oddText, split } from '../words.ts';
import { oddPath } from './bodies.ts';
import { tryDefinition } from './definitions.ts';

/** `@` stands for a smaller expression. */
export function compose(dice: Dice, shapes: string[], atom: () => string, depth = 0): string {
  if (dice.percent(20 + depth * 30)) return atom();
  return dice.pick(shapes).replaceAll('@', () => compose(dice, shapes, atom, depth + 1));
}

const LOGIC = ['@ and @', '@ or @', 'not @', '(@)', 'if(@, @, @)'];
const SHAPES = [
  ...LOGIC,
  ...['==', '!=', '<', '>=', '+', '-', '*', '/', 'in', 'not in'].map((operator) => `@ ${operator} @`),
  ...split('-@ [@,@] answered(@) count(@) sum(@,@) round(@) round(@,@) age(@) age(@,@) if(@,@) today()'),
];
const LITERALS = split("0 1 2.5 400 1e308 true 'a' '' '2027-03-01' '09:05' 'constructor' '__proto__'");

const PLACES: ((rule: string) => Draft)[] = [
  (when) => ({ type: 'text', when }),
  (required) => ({ type: 'text', required }),
  (value) => ({ type: 'calculated', value }),
  (value) => ({ type: 'calculated', value }),
  (when) => ({ type: 'select', options: ['a', { value: 'b', when }] }),
  (pipe) => ({ type: 'note', text: `See {{ ${pipe} }}` }),
];

export const expressions: Target = async function* (dice, stage) {
  const { draft, definition } = soundForm(dice);
  const { pages = [{ fields: draft.fields }], fields: _, ...rest } = draft;
  const paths = pathsIn(definition).map(({ path }) => path);
  const tests = fieldsOf(definition).flatMap(({ key, type }) => KINDS[type].test?.replace('$', key) ?? []);
  const odd = () =>
    dice.pick([oddPath(dice, dice.pick(paths)), `${oddName(dice)}(who)`, `'${oddText(dice)}'`]);
  const atom = () => (dice.percent(15) ? odd() : dice.pick(dice.pick([paths, paths, LITERALS])));

  for (let made = 0; made < 10; made++) {
    const whole = dice.percent(30)
      ? compose(dice, LOGIC, () => dice.pick(tests))
      : compose(dice, SHAPES, atom);
    const rule = dice.percent(20) ? damageText(dice, whole) : whole;
    const last = { key: 'last', label: 'Last', ...dice.pick(PLACES)(rule) };
    const text = JSON.stringify({ ...rest, pages: [...pages, { fields: [last] }] });
    const answers = answersFor(dice, definition);
    yield { input: { last, text }, isTaken: () => tryDefinition(stage, text, 'rules.json', answers) };
  }
};
