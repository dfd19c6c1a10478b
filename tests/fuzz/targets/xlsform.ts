/** XLSForm workbooks, damaged in their cells, their XML or their bytes. */
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { importXlsForm } from '../../../src/importers/xlsform/index.ts';
import { table, workbook, type Sheets } from '../../importers/workbooks.ts';
import type { Dice } from '../../parity/generate.ts';
import { damageBytes, damageText } from '../damage.ts';
import type { Target } from '../run.ts';
import { oddName, oddText, split } from '../words.ts';
import { compose } from './expressions.ts';
import { tryImport } from './imports.ts';

type Row = Record<string, string>;

const SHAPES = [
  ...split('and or = != < >= + - * div mod').map((operator) => `@ ${operator} @`),
  ...split(`(@) -@ not(@) selected(@,@) count-selected(@) if(@,@,@) coalesce(@,@) string-length(@) regex(@,@)
    sum(@) count(@) round(@,@) int(@) number(@) date(@) concat(@,@) selected-at(@,@)`),
];
const CONSTANTS = split(". . 1 0 2.5 'a' 'constructor' '' '2027-03-01' '[a-z]+' today() true() region ../q0");
const TYPES = [
  ...split('text integer decimal range date time dateTime note calculate hidden acknowledge image start'),
  ...['select_one one', 'select_one constructor or_other', 'select_multiple one', 'rank one'],
];

function sheetsOf(dice: Dice): Sheets {
  const names = ['q0'];
  const name = () => names[names.push(dice.percent(30) ? oddName(dice) : `q${names.length}`) - 1]!;
  const reference = () => `\${${dice.pick(names)}}`;
  const atom = () =>
    dice.percent(5) ? `${oddName(dice)}(.)` : dice.pick([reference(), dice.pick(CONSTANTS)]);
  const rule = () => compose(dice, SHAPES, atom);
  const extras: (() => Row)[] = [
    () => ({ relevant: rule() }),
    () => ({ relevant: rule() }),
    () => ({ constraint: rule(), constraint_message: `Not ${reference()}` }),
    () => ({ required: dice.pick(['yes', rule()]) }),
    () => ({ calculation: rule(), read_only: 'yes' }),
    () => ({ choice_filter: rule(), repeat_count: dice.pick(['2', rule()]) }),
    () => ({ default: dice.pick(['a', '1', rule()]), hint: `**See** ${reference()}` }),
    () => ({ appearance: dice.pick(split('minimal field-list table-list label list-nolabel multiline')) }),
    () => ({ parameters: 'start=1 end=5 step=1 randomize=true', 'label::Deutsch (de)': 'Wort' }),
  ];

  function rows(depth: number): Row[] {
    const section = depth < 3 && dice.percent(20) && dice.pick(['group', 'repeat']);
    const type = section ? `begin ${section}` : dice.pick(TYPES);
    const more = Object.assign({}, ...dice.times(0, 2, () => dice.pick(extras)()));
    const row = {
      type,
      label: 'Words',
      ...(type === 'calculate' && { calculation: rule() }),
      ...more,
      name: name(),
    };
    return section
      ? [row, ...dice.times(1, 3, () => rows(depth + 1)).flat(), { type: `end ${section}` }]
      : [row];
  }

  const choices = ['one', 'constructor'].flatMap((list_name) =>
    ['a', '1', oddName(dice)].map((value) => ({ list_name, name: value, label: value, region: 'a' })),
  );
  return {
    survey: table({ type: 'integer', name: 'q0', label: 'First' }, ...dice.times(1, 6, () => rows(0)).flat()),
    choices: table(...choices),
    settings: table({
      form_title: 'Generated',
      default_language: 'English (en)',
      style: dice.pick(['pages', '']),
    }),
  };
}

function damageCells(dice: Dice, sound: Sheets): Sheets {
  const sheets = structuredClone(sound);
  for (let left = 1 + dice.below(3); left > 0; left--) {
    const sheet = dice.pick([sheets.survey!, ...Object.values(sheets)]);
    const row = dice.pick(sheet);
    const at = dice.below(row.length);
    const [text, borrowed] = [String(row[at] ?? ''), dice.pick(dice.pick(sheet))];
    row[at] = dice.pick([
      null,
      -1,
      1e21,
      true,
      new Date(0),
      oddName(dice),
      oddText(dice),
      damageText(dice, text),
      borrowed,
    ]);
  }
  return sheets;
}

function damageXml(dice: Dice, bytes: Buffer): Buffer {
  const files = unzipSync(bytes);
  const name = dice.pick(Object.keys(files));
  const xml = strFromU8(files[name]!);
  const values = [...xml.matchAll(/(?<==")[^"]*|(?<=<v>)[^<]*/g)];
  const { 0: value, index } = dice.pick(values);
  const revalued =
    xml.slice(0, index) + dice.pick([oddName, oddText])(dice) + xml.slice(index + value.length);
  files[name] = strToU8(dice.pick([revalued, revalued, damageText(dice, xml)]));
  return Buffer.from(zipSync(files));
}

export const xlsform: Target = async function* (dice, stage) {
  const sound = sheetsOf(dice);
  const packed = await workbook(sound);
  const trial = (input: unknown, bytes: Buffer) => ({
    input,
    isTaken: () => tryImport(stage, () => importXlsForm(bytes, 'survey')),
  });
  yield trial(JSON.stringify(sound), packed);
  for (const sheets of dice.times(3, 3, () => damageCells(dice, sound)))
    yield trial(JSON.stringify(sheets), await workbook(sheets));
  for (const bytes of [damageXml(dice, packed), damageBytes(dice, packed)])
    yield trial(bytes.toString('base64'), bytes);
};
