/** What a person can do. Each move says when it is possible, and how often it comes up beside the others. */
import { expect } from 'vitest';
import { between, oneOf, type Random } from '../../src/samples/random.ts';
import { guestCount, OPTIONS, withGuest, withoutGuest } from './forms.ts';
import { PATIENCE } from './tab.ts';
import { NEXT, type Visit } from './visit.ts';

export interface Move {
  weight: number;
  /** A move that only one kind of visit has. */
  needs?: 'scripts' | 'pages';
  when(visit: Visit): unknown;
  make(visit: Visit, random: Random): Promise<unknown>;
}

const always = () => true;
const onForm = ({ screen }: Visit) => screen.kind === 'form';
const namesOf = ({ screen }: Visit, pattern: RegExp) =>
  Object.keys(screen.answers).filter((name) => pattern.test(name));
const shows = (pattern: RegExp) => (visit: Visit) => namesOf(visit, pattern).length;
const offers =
  (value: string) =>
  ({ screen }: Visit) =>
    screen.buttons.includes(value);
const button = (value: string) => `form button[value="${value}"]`;

const TEXTS = /who|name|plate|town/;
const RADIOS = /letter|meal|travel/;

async function typeText(visit: Visit, name: string) {
  const text = `Zoë ${visit.nextSerial()}`;
  await visit.type(name, text);
  await visit.answer(name, text);
}

async function next(visit: Visit) {
  const { page, answers } = visit.screen;
  const { mayLackName } = visit.model;
  await visit.press(NEXT);
  await visit.check({
    kind: 'form',
    ...(answers.who === '' ? { page } : !mayLackName && { page: page + 1 }),
  });
}

/** Answers something on each page, so that a record has more in it than a name. */
async function goToEnd(visit: Visit, random: Random) {
  for (;;) {
    if (visit.screen.answers.who === '') await typeText(visit, 'who');
    const answering = ['choose', 'tick', 'type', 'upload'].filter((name) => MOVES[name]!.when(visit));
    await MOVES[oneOf(random, answering)]!.make(visit, random);
    if (visit.isAtEnd) return;
    await next(visit);
  }
}

async function changeLanguage(visit: Visit) {
  const { page, language } = visit.screen;
  const other = language === 'en' ? 'pt' : 'en';
  await visit.press(button(`locale:${other}`), { leaves: true });
  await visit.check(
    visit.setting.line.loses
      ? { kind: 'failure' }
      : { kind: 'form', language: other, ...(!visit.model.mayLackName && { page }) },
  );
}

async function addGuest(visit: Visit) {
  await visit.press(button('add:guests'), { edit: withGuest });
  await visit.check();
}

async function removeGuest(visit: Visit, random: Random, isDouble: boolean) {
  const index = between(random, 0, guestCount(visit.screen.answers) - 1);
  const edit = (answers: Record<string, string>) => withoutGuest(answers, index);
  const remove = button(`remove:guests[${index}]`);
  if (!isDouble) await visit.press(remove, { edit });
  else if (visit.setting.scripts)
    await visit.press(remove, { edit, meanwhile: (clickAgain) => clickAgain() });
  else await visit.press(remove, { edit, meanwhile: whileHeld(visit, (clickAgain) => clickAgain()) });
  await visit.check();
}

/** Holds the replies to posts from now on. The function that it gives waits for one, acts, and lets them through. */
function whileHeld<Input>(
  { setting: { line } }: Visit,
  act: (input: Input) => Promise<unknown>,
  pattern = /^POST/,
) {
  const release = line.hold(pattern);
  return async (input: Input) => {
    await expect.poll(() => line.waiting, PATIENCE).toBeGreaterThan(0);
    await act(input).finally(release);
  };
}

async function onDroppedLine(
  { setting: { line } }: Visit,
  loses: typeof line.loses,
  act: () => Promise<unknown>,
) {
  line.loses = loses;
  await act().finally(() => (line.loses = undefined));
}

async function submit(visit: Visit, options?: Parameters<Visit['press']>[1]) {
  await visit.press(NEXT, options);
  await visit.checkSubmit();
}

const submitting = (weight: number, make: Move['make'], needs?: Move['needs']): Move => ({
  weight,
  needs,
  when: onForm,
  make: (visit, random) => goToEnd(visit, random).then(() => make(visit, random)),
});

export const MOVES: Record<string, Move> = {
  type: {
    weight: 8,
    when: shows(TEXTS),
    make: (visit, random) => typeText(visit, oneOf(random, namesOf(visit, TEXTS))),
  },
  'type a number': {
    weight: 3,
    when: shows(/metres/),
    async make(visit) {
      // Three decimals, which the other language would read as thousands.
      const number = `1.${(visit.nextSerial() % 90) + 10}5`;
      await visit.type('metres', visit.screen.language === 'pt' ? number.replace('.', ',') : number);
      await visit.answer('metres', number);
    },
  },
  choose: {
    weight: 8,
    when: shows(RADIOS),
    async make(visit, random) {
      const name = oneOf(random, namesOf(visit, RADIOS));
      const options = OPTIONS[name.replace(/.*\./, '') as keyof typeof OPTIONS];
      const option = oneOf(
        random,
        options.filter((each) => each !== visit.screen.answers[name]),
      );
      await visit.tab.click(`[name="${name}"]`, option);
      await visit.answer(name, option);
    },
  },
  tick: {
    weight: 4,
    when: shows(/diet/),
    async make(visit, random) {
      const option = oneOf(random, OPTIONS.diet);
      const ticked = OPTIONS.diet.filter(
        (each) => visit.screen.answers.diet!.includes(each) !== (each === option),
      );
      await visit.tab.click('[name=diet]', option);
      await visit.answer('diet', ticked.sort().join());
    },
  },
  select: {
    weight: 2,
    when: shows(/month/),
    async make(visit) {
      const index = OPTIONS.month.indexOf(visit.screen.answers.month!);
      const step = index === OPTIONS.month.length - 1 ? -1 : 1;
      await visit.tab.run(() => document.querySelector('select')!.focus());
      await visit.tab.keyboard.press(step > 0 ? 'ArrowDown' : 'ArrowUp');
      await visit.answer('month', OPTIONS.month[index + step]!);
    },
  },

  'add a guest': { weight: 5, when: offers('add:guests'), make: addGuest },
  'remove a guest': {
    weight: 2,
    when: shows(/guests/),
    make: (visit, random) => removeGuest(visit, random, false),
  },
  'double-click Remove': {
    weight: 1,
    when: shows(/travel/),
    async make(visit, random) {
      while (guestCount(visit.screen.answers) < 2) await addGuest(visit);
      await removeGuest(visit, random, true);
    },
  },

  upload: {
    weight: 4,
    when: shows(/cv/),
    make: async (visit) => visit.answer('cv', await visit.chooseFile()),
  },
  'untick the file': {
    weight: 1,
    needs: 'scripts',
    when: ({ screen }) => screen.answers.cv,
    make: (visit) => visit.tab.click('.aw-files input').then(() => visit.answer('cv', '')),
  },
  'upload slowly, then another': {
    weight: 2,
    needs: 'scripts',
    when: shows(/cv/),
    async make(visit) {
      let name = '';
      const overtake = async () => {
        name = await visit.chooseFile();
        await expect.poll(async () => (await visit.read()).answers.cv, PATIENCE).toBe(name);
      };
      await visit.chooseFile('slow').then(whileHeld(visit, overtake, /^POST.*slow/));
      await visit.answer('cv', name);
    },
  },
  'cancel a slow upload': {
    weight: 1,
    needs: 'scripts',
    when: shows(/cv/),
    async make(visit) {
      await visit.chooseFile().then(whileHeld(visit, () => visit.tab.click('.aw-upload button')));
      await visit.check();
    },
  },
  'upload on a dropped line': {
    weight: 1,
    needs: 'scripts',
    when: shows(/cv/),
    make: (visit, random) =>
      onDroppedLine(visit, oneOf(random, ['requests', 'replies']), () =>
        visit.chooseFile().then(() => visit.check()),
      ),
  },

  next: { weight: 8, needs: 'pages', when: (visit) => onForm(visit) && !visit.isAtEnd, make: next },
  'go to the last page': {
    weight: 2,
    needs: 'pages',
    when: (visit) => onForm(visit) && !visit.isAtEnd,
    make: goToEnd,
  },
  'previous page': {
    weight: 4,
    needs: 'pages',
    when: offers('back'),
    make: (visit) =>
      visit.press(button('back')).then(() => visit.check({ kind: 'form', page: visit.screen.page - 1 })),
  },
  'change language': { weight: 3, when: onForm, make: changeLanguage },
  'change language on a dropped line': {
    weight: 0.5,
    when: onForm,
    make: (visit) => onDroppedLine(visit, 'requests', () => changeLanguage(visit)),
  },

  Back: {
    weight: 5,
    when: ({ neighbours }) => neighbours.back,
    make: (visit) => visit.travel(visit.neighbours.back!),
  },
  Forward: {
    weight: 5,
    when: ({ neighbours }) => neighbours.forward,
    make: (visit) => visit.travel(visit.neighbours.forward!),
  },
  'the next person looks back': {
    weight: 15,
    when: ({ screen }) => screen.kind === 'thanks',
    async make(visit) {
      for (let step = 0; step < 8 && visit.neighbours.back; step++) await visit.travel(visit.neighbours.back);
    },
  },
  reload: { weight: 3, when: always, make: (visit) => visit.reload() },
  'leave the site and come back': {
    weight: 2,
    when: onForm,
    make: (visit) => visit.leaveSite().then(() => visit.travel(visit.neighbours.back!)),
  },
  'open the link again': {
    weight: 1,
    when: always,
    make: (visit) => visit.openLink(visit.model.place.participant || '1'),
  },
  'open another link': {
    weight: 1,
    when: always,
    make: (visit) => visit.openLink(visit.model.place.participant === '1' ? '2' : '1'),
  },
  'open a second tab': {
    weight: 1,
    when: ({ tabs }) => tabs.length === 1,
    make: (visit, random) => visit.openTab(oneOf(random, ['1', '1', '2'])),
  },
  'change tab': { weight: 2, when: ({ tabs }) => tabs.length > 1, make: (visit) => visit.changeTab() },
  'start again': {
    weight: 1,
    needs: 'scripts',
    when: offers('restart'),
    async make(visit) {
      await visit.tab.click(button('restart'));
      visit.model.startAgain();
      await visit.check({ kind: 'form', page: 0 });
    },
  },
  'start a new response': {
    weight: 15,
    when: ({ screen }) => screen.kind === 'thanks',
    make: (visit) => visit.startNewResponse(),
  },

  submit: submitting(1, (visit) => submit(visit)),
  'double-click Submit on a slow line': submitting(0.5, (visit) =>
    submit(visit, { meanwhile: whileHeld(visit, (clickAgain) => clickAgain()) }),
  ),
  'submit and lose the request': submitting(0.5, (visit) =>
    onDroppedLine(visit, 'requests', () => submit(visit)),
  ),
  'submit and lose the reply': submitting(1, (visit) => onDroppedLine(visit, 'replies', () => submit(visit))),
  'type while sending': submitting(
    0.5,
    (visit) => {
      const correct = async () => {
        await visit.type('town', 'Too late');
        const { town } = (await visit.read()).answers;
        visit.model.change((answers) => ({ ...answers, town: town! }));
      };
      return submit(visit, { meanwhile: whileHeld(visit, correct) });
    },
    'scripts',
  ),
  'submit during an upload': submitting(
    0.5,
    async (visit) => {
      const pressSubmit = (cv: string) => visit.press(NEXT, { edit: (answers) => ({ ...answers, cv }) });
      await visit.chooseFile().then(whileHeld(visit, pressSubmit));
      await visit.checkSubmit();
    },
    'scripts',
  ),
};
