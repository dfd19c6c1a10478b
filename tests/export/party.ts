import { randomUUID } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import readXlsxFile from 'read-excel-file/node';
import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { recordNotShown } from '../../src/engine/not-shown.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { exportCsv } from '../../src/results/export/csv.ts';
import { exportWorkbook } from '../../src/results/export/workbook.ts';
import { submission } from '../store/fixtures.ts';
import { store as sharedStore, text } from './support.ts';

export const DINNER = `name: Dinner
fields:
  - { key: name, type: text, label: Name }
  - { key: email, type: email, label: Your email }
  - { key: menu, type: select, label: Menu, options: [{ value: veg, label: Vegetarian }, Fish] }
  - { key: badge, type: text, label: Badge, when: "email == 'chair@example.org'" }
  - { key: ratings, type: matrix, label: Last year, rows: [Food, 'Music, live'], columns: [Poor, Good] }
  - { key: photo, type: file, label: Photo }
  - { key: passport, type: file, label: Passport }
  - key: guests
    type: repeat
    label: Guests
    max: 5
    fields:
      - { key: guest, type: text, label: Name }
      - { key: guestEmail, type: email, label: Their email }
      - { key: diet, type: multiselect, label: 'What does {{ guest }} avoid?', options: [{ value: gf, label: Gluten }, Nuts] }
      - { key: papers, type: file, label: Papers, multiple: true }
`;

export const upload = (name: string) => ({ id: randomUUID(), name, type: 'text/plain', size: 1 });

let forms = 0;

/** A job for a new form. `publish` makes a text its latest version, and `answer` stores a judged submission to that. */
export async function formOf(source: string, store = sharedStore, form = `written${++forms}`) {
  let definition;
  async function publish(text: string) {
    const read = readDefinition(text, `${form}.yaml`);
    if (!read.definition) throw new Error(JSON.stringify(read.diagnostics));
    await store.saveVersions([(definition = read.definition)]);
  }
  async function answer(input: object, changes = {}) {
    const verdict = judge(SERVER_ENGINE, localise(definition), input);
    if (verdict.faults.length > 0) throw new Error(JSON.stringify(verdict.faults));
    const row = { version: definition.version, answers: verdict.answers, notShown: recordNotShown(verdict) };
    return (await store.addSubmission(submission({ form, ...row, ...changes }))).id;
  }
  await publish(source);
  return { job: { store, form, filter: {} }, publish, answer };
}

/** One host with two guests, and one who comes alone. All that a caterer must not see says "secret". */
export async function dinner() {
  const made = await formOf(DINNER);
  const [photo, passport] = [upload('me.jpg'), upload('secret-passport.pdf')];
  const guests = [
    { guest: 'First Guest', guestEmail: 'secret-guest@example.org', diet: ['gf', 'Nuts'] },
    { guest: 'Second Guest' },
  ];
  const ratings = { Food: 'Good', 'Music, live': 'Poor' };
  const answers = {
    name: 'First Host',
    email: 'secret@example.org',
    menu: 'veg',
    ratings,
    photo,
    passport,
    guests,
  };
  const id = await made.answer(answers);
  await made.answer({ name: 'Lone Host', email: 'secret-too@example.org' });
  return { ...made, id, photo, passport };
}

export const table = async (job): Promise<string[][]> => parse(await text(exportCsv(job)), { bom: true });

export const bytesOf = async (chunks) => Buffer.concat(await Array.fromAsync(chunks));

export async function sheetsIn(bytes: Buffer) {
  return Object.fromEntries((await readXlsxFile(bytes)).map(({ sheet, data }) => [sheet, data]));
}

export const workbook = async (job) => sheetsIn(await bytesOf(exportWorkbook(job)));
