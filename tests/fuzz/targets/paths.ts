/** Addresses, queries and headers, on the visitor's routes and on the pages that an owner reads. */
import type { Dice } from '../../parity/generate.ts';
import { damageText } from '../damage.ts';
import { answersFor, pathsIn, soundForm } from '../forms.ts';
import type { Target } from '../run.ts';
import { asJson, intakeOf } from '../stage.ts';
import { oddName, oddText, split } from '../words.ts';
import { oddPath } from './bodies.ts';

const PUBLIC = split(`f/@/page f/@/page f/@/upload f/@/upload f/@/attempt f/@/thanks f/@/status form submit`);
const OWNERS = ['', ...split('/summary /flow /export /export/csv /export/jsonl /export/codebook /edit')];
const PARAMETERS = split(`version locale channel field value name id _key status search from to sheet
  labels missing format before after`);
const HEADERS = split(
  'Authorization Referer Origin Cookie Idempotency-Key Accept Accept-Language Content-Type',
);

function oddQuery(dice: Dice, paths: string[], known: string[]): string {
  const value = () =>
    dice.pick([oddText(dice), oddName(dice), dice.pick(known), oddPath(dice, dice.pick(paths))]);
  const name = () =>
    dice.pick([dice.pick(PARAMETERS), dice.pick(PARAMETERS), oddPath(dice, dice.pick(paths))]);
  const pairs = dice.times(0, 3, () => [name(), value()]);
  if (dice.percent(40)) pairs.push(['field', oddPath(dice, dice.pick(paths))], ['name', value()]);
  const query = String(new URLSearchParams(pairs));
  return dice.percent(15) ? damageText(dice, query) : query;
}

export const paths: Target = async function* (dice, stage) {
  const { draft, definition } = soundForm(dice);
  const { handle, version } = definition;
  await stage.deploy(definition);
  const answers = answersFor(dice, definition);
  const { id = '' } = JSON.parse((await stage.send(intakeOf(definition), asJson(answers))).text);
  const names = pathsIn(definition).map(({ path }) => path);
  const query = () => oddQuery(dice, names, [id, version, handle, 'de', 'page', 'agent', '2027-03-01']);

  for (let made = 0; made < 20; made++) {
    const isOwner = dice.percent(30);
    const sound = isOwner ? `forms/${handle}${dice.pick(OWNERS)}` : dice.pick(PUBLIC).replace('@', handle);
    const route = dice.pick([
      sound,
      sound,
      sound,
      damageText(dice, sound),
      sound.replace(handle, oddName(dice)),
    ]);
    const address = `/${route}?${query()}`;
    const header = dice.pick([
      oddText(dice),
      `Bearer ${oddName(dice)}`,
      `http://localhost/f/${handle}?${query()}`,
    ]);
    const headers = {
      Authorization: `Bearer ${handle}`,
      Accept: dice.pick(['text/html', '*/*']),
      // A header cannot carry other characters.
      [dice.pick(HEADERS)]: header.replace(/[^ -~]/g, '?'),
    };
    const usual = /page|upload|submit/.test(sound) ? 'POST' : 'GET';
    const method = dice.percent(85) ? usual : dice.pick(['GET', 'HEAD', 'POST', 'DELETE', 'OPTIONS']);
    const body = method === 'POST' ? new URLSearchParams({ who: 'Ann', _step: '0' }) : undefined;
    yield {
      input: { form: JSON.stringify(draft), address, ...(!isOwner && { method, headers }) },
      async isTaken() {
        const reply = isOwner
          ? stage.asOwner(address)
          : stage.send(`/api/v1${address}`, { method, headers, body });
        return (await reply).status < 400;
      },
    };
  }
};
