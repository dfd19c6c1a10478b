/** Posts in each encoding, made from a form's own controls. */
import assert from 'node:assert/strict';
import type { Definition } from '../../../src/engine/form.ts';
import { isRecord, type Input } from '../../../src/engine/input.ts';
import { judge } from '../../../src/engine/judge.ts';
import { localise } from '../../../src/i18n/localise.ts';
import { SERVER_ENGINE } from '../../../src/fields/server-engine.ts';
import { encode, TYPES, type Encoding } from '../../faults/wire.ts';
import type { Dice } from '../../parity/generate.ts';
import { damageBytes, damageText, damageTree } from '../damage.ts';
import { answersFor, pathsIn, soundForm } from '../forms.ts';
import type { Target } from '../run.ts';
import { intakeOf, type Stage } from '../stage.ts';
import { oddName, oddText, split } from '../words.ts';

type Part = [name: string, value: string, filename?: string];

const INDEXES = split('[0] [1] [2] [] [-1] [00] [1e3] [4294967295] [99999999999999999999] [ ] .');
const CARRIED = split('_step _intent _link _seed _unseen _reviewed _attempt _assisted');
const VERBS = split('add remove change locale back next');

/** A real name, with further steps into whatever it holds. */
export function oddPath(dice: Dice, start: string): string {
  const step = () =>
    dice.pick([`.${oddName(dice)}`, `[${oddName(dice)}]`, dice.pick(INDEXES), dice.pick(INDEXES)]);
  return dice.percent(15) ? damageText(dice, start) : start + dice.times(0, 3, step).join('');
}

function partsOf(value: unknown, name = ''): Part[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => partsOf(item, `${name}[${at}]`));
  if (!isRecord(value)) return [[name, String(value)]];
  const members = Object.entries(value).flatMap(([key, each]) =>
    partsOf(each, name ? `${name}.${key}` : key),
  );
  return name.endsWith(']') ? [[`${name}._`, ''], ...members] : members;
}

/** A text or a file, and then a name that goes on from it as if it had parts. */
function stepsIntoValue(dice: Dice, start: string): Part[] {
  const name = start + dice.pick(['', '[0]']);
  const inside = [name, ...dice.times(1, 3, () => oddName(dice))].join('.');
  return [
    [name, 'a', dice.pick(['a.txt', undefined])],
    [inside, oddText(dice)],
  ];
}

function withOddParts(dice: Dice, form: Definition, sound: Part[]): Part[] {
  const paths = pathsIn(form);
  const files = paths.filter(({ field }) => field.type === 'file' && dice.percent(50));
  const parts = [
    ...sound,
    ...files.map(({ path }): Part => [path, 'Some text', dice.pick(['a.txt', oddText(dice)])]),
  ];
  if (dice.percent(30))
    return [...parts, ...stepsIntoValue(dice, dice.pick(['unknown', dice.pick(paths).path]))];
  for (let left = dice.pick([0, 1, 1, 2, 3]); left > 0; left--) {
    const path = oddPath(dice, dice.pick([dice.pick(paths).path, dice.pick([...parts, ['who']])[0]!]));
    const carried = [`${dice.pick(VERBS)}:${path}`, `${path}=a`, path, String(dice.below(5)), oddText(dice)];
    const part = dice.pick<Part>([
      [path, oddText(dice)],
      [path, oddText(dice), oddText(dice)],
      [dice.pick(paths).path, oddText(dice)],
      [dice.pick(CARRIED), dice.pick(carried)],
      ['_intent', carried[0]!],
    ]);
    parts.splice(dice.below(parts.length + 1), 0, part);
  }
  return parts;
}

function bodyOf(encoding: Exclude<Encoding, 'json'>, parts: Part[]): string {
  const pairs = parts.map(([name, value]) => [name, value]);
  return encoding === 'multipart' ? encode(encoding, parts) : String(new URLSearchParams(pairs));
}

const verdictOn = (form: Definition, input: Input) => judge(SERVER_ENGINE, localise(form), input);

const countUploads = async ({ store }: Stage) =>
  (await store.db.selectFrom('uploads').select('id').execute()).length;

/** Gives what was stored. A success stores one submission that the form allows, and anything else none. */
async function post(stage: Stage, form: Definition, init: RequestInit): Promise<unknown> {
  const before = await stage.store.countSubmissions(form.handle);
  const uploads = await countUploads(stage);
  const { status, headers, text } = await stage.send(intakeOf(form), { method: 'POST', ...init });
  const added = (await stage.store.countSubmissions(form.handle)) - before;
  // A change of language redirects too.
  if (status !== 303) assert.equal(added, status === 201 ? 1 : 0, `${status}, with ${added} stored`);
  // A page that asks for corrections keeps the files that were good.
  if (status >= 400 && headers.get('content-type')!.includes('json'))
    assert.equal(await countUploads(stage), uploads, 'A refused post left a file');
  if (status !== 201) return undefined;
  const { answers } = (await stage.store.getSubmission(JSON.parse(text).id))!;
  const again = verdictOn(form, structuredClone(answers));
  assert.deepEqual([again.faults, again.answers], [[], answers], 'The form does not allow what was stored');
  return answers;
}

export const bodies = (encoding: Encoding): Target =>
  async function* (dice, stage) {
    const { draft, definition } = soundForm(dice);
    await stage.deploy(definition);
    for (let made = 0; made < 20; made++) {
      const answers = answersFor(dice, definition);
      const isSound = made === 0;
      const text =
        encoding === 'json'
          ? JSON.stringify(isSound ? answers : damageTree(dice, answers))
          : bodyOf(encoding, isSound ? partsOf(answers) : withOddParts(dice, definition, partsOf(answers)));
      const body = !isSound && dice.percent(20) ? damageBytes(dice, Buffer.from(text)) : Buffer.from(text);
      const Accept = !isSound && dice.percent(35) ? 'text/html' : 'application/json';
      yield {
        input: { form: JSON.stringify(draft), Accept, body: String(body) },
        async isTaken() {
          const stored = await post(stage, definition, {
            body,
            headers: { 'Content-Type': TYPES[encoding], Accept },
          });
          const expected = isSound && verdictOn(definition, answers);
          if (expected) assert.deepEqual(stored, expected.faults[0] ? undefined : expected.answers);
          return stored !== undefined;
        },
      };
    }
  };
