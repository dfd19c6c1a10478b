/** The same questions on three pages and on one, and their answers as text by each control's name. */
import type { Submission } from '../../src/engine/submission.ts';
import { buildSite } from '../support/site.ts';

export type Layout = 'paged' | 'single';
export type Answers = Record<string, string>;

export const OPTIONS = {
  letter: ['A', 'B', 'C', 'D', 'E', 'F'],
  meal: ['Fish', 'Beans'],
  travel: ['Car', 'Bike'],
  diet: ['Nuts', 'Milk', 'Eggs'],
  month: ['Jan', 'Feb', 'Mar'],
};

const question = (key: string, type: string, more = {}) => ({
  key,
  type,
  label: { en: `The ${key}`, pt: `O ${key}` },
  ...more,
});

const radios = (key: keyof typeof OPTIONS, more = {}) =>
  question(key, 'select', { display: 'radios', options: OPTIONS[key], ...more });

const PAGES = [
  [
    question('who', 'text', { required: true }),
    question('metres', 'number'),
    radios('letter', { shuffle: true }),
  ],
  [
    question('guests', 'repeat', {
      max: 3,
      fields: [question('name', 'text'), radios('meal', { shuffle: true })],
    }),
    radios('travel'),
    question('plate', 'text', { when: "travel == 'Car'" }),
  ],
  [
    question('diet', 'multiselect', { options: OPTIONS.diet, shuffle: true }),
    question('month', 'select', { display: 'dropdown', options: OPTIONS.month }),
    question('cv', 'file'),
    question('town', 'text'),
  ],
];

export function modelSite() {
  const form = (pages: object[][]) =>
    JSON.stringify({
      name: { en: 'Visit', pt: 'Visita' },
      locales: ['en', 'pt'],
      pages: pages.map((fields, index) => ({
        fields: index ? fields : [{ key: 'participant', type: 'hidden' }, ...fields],
      })),
    });
  return buildSite({
    name: 'model',
    files: {
      'public/favicon.ico': '',
      'public/elsewhere.html': '<!doctype html><title>Elsewhere</title><p id="elsewhere">Elsewhere',
      'content/surveys/paged.json': form(PAGES),
      'content/surveys/single.json': form([PAGES.flat()]),
    },
  });
}

export const lastPage = (layout: Layout) => (layout === 'paged' ? PAGES.length - 1 : 0);

export const BLANK: Answers = Object.fromEntries(
  PAGES.flat().flatMap(({ key, type }) => (type === 'repeat' ? [] : [[key, '']])),
);

const only = (answers: Answers, keeps: (name: string, value: string) => unknown): Answers =>
  Object.fromEntries(Object.entries(answers).filter(([name, value]) => keeps(name, value)));

const asked = (answers: Answers) => only(answers, (name) => name !== 'plate' || answers.travel === 'Car');

/** What a record holds: no blank answer, and no guest who has none. */
export function answered(answers: Answers) {
  for (let index = guestCount(answers) - 1; index >= 0; index--) {
    if (!answers[`guests[${index}].name`] && !answers[`guests[${index}].meal`])
      answers = withoutGuest(answers, index);
  }
  return only(asked(answers), (_, value) => value);
}

export function onPage(answers: Answers, layout: Layout, page: number) {
  const fields = layout === 'paged' ? PAGES[page]! : PAGES.flat();
  return only(asked(answers), (name) => fields.some(({ key }) => key === name.replace(/\[.*/, '')));
}

export const guestCount = (answers: Answers) =>
  Object.keys(answers).filter((name) => name.endsWith('].name')).length;

export function withGuest(answers: Answers): Answers {
  const guest = `guests[${guestCount(answers)}]`;
  return { ...answers, [`${guest}.name`]: '', [`${guest}.meal`]: '' };
}

export function withoutGuest(answers: Answers, removed: number): Answers {
  const renumber = (index: string) => String(Number(index) > removed ? Number(index) - 1 : index);
  const kept = only(answers, (name) => !name.startsWith(`guests[${removed}]`));
  return Object.fromEntries(
    Object.entries(kept).map(([name, value]) => [name.replace(/\d/, renumber), value]),
  );
}

/** A file holds its own name, so its size tells whether the name is on the right content. */
function fileName({ name, size }: { name: string; size: number }) {
  return size === name.length ? name : `${name} (${size} bytes)`;
}

export function storedAnswers({ answers }: Submission): Answers {
  const { guests = [], diet = [], cv, ...plain } = answers as Record<string, any>;
  const ofGuests = (guests as object[]).flatMap((guest, index) =>
    Object.entries(guest).map(([key, value]) => [`guests[${index}].${key}`, value]),
  );
  const all = [
    ...Object.entries({ ...plain, diet: diet.toSorted(), cv: cv ? fileName(cv) : '' }),
    ...ofGuests,
  ];
  return only(Object.fromEntries(all.map(([name, value]) => [name, String(value)])), (_, value) => value);
}
