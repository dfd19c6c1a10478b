/** How a person gives the cabin example's answers, question by question. */
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { BOOKING, PRICE, TYPED_PLACE } from './cabin.ts';
import { byKeyboard, reach, type Step } from './hands.ts';
import { take } from './ways.ts';

type Action = (page: Page) => Promise<unknown>;

export interface Question {
  label: string;
  /** With scripts on. */
  byKeys: Action;
  /** With scripts off. */
  byPosts: Action;
  isComputed?: true;
}

function plain(label: string, ...steps: Step[]): Question {
  const byKeys: Action = async (page) => {
    for (const step of steps) await byKeyboard(page, step);
  };
  return { label, byKeys, byPosts: (page) => take(page, ...steps) };
}

const typed = (label: string, type: string, keys?: string) => plain(label, { type, into: label, keys });

async function pressOn(control: Locator, ...keys: string[]) {
  await reach(control);
  for (const key of keys) await control.page().keyboard.press(key);
}

async function search(page: Page, name: string, text: string, option: string) {
  const box = page.getByRole('combobox', { name });
  await reach(box);
  await page.keyboard.type(text);
  await expect.poll(() => page.getByRole('option').allTextContents()).toEqual([option]);
  await pressOn(box, 'ArrowDown', 'Enter');
}

/** With scripts off, a list this short is shown whole once `button` has asked for it. */
function fromFile(label: string, text: string, option: string, button: string): Question {
  const byPosts: Action = async (page) => {
    if (!(await page.getByRole('radio', { name: option }).isVisible())) await take(page, { press: button });
    await take(page, { tick: option });
  };
  return { label, byPosts, byKeys: (page) => search(page, label, text, option) };
}

function computed(label: string, text: string): Question {
  const byKeys: Action = (page) =>
    expect.poll(() => page.getByRole('status', { name: label }).textContent()).toBe(text);
  // With scripts off it follows on the next post, so the review has it.
  return { label, byKeys, byPosts: () => Promise.resolve(), isComputed: true };
}

const WARMTH = 'How warm shall we make it?';
export const PLACE = 'Where do you set out from?';
const BASKET = 'What goes in your welcome basket?';

export const PAGES: Question[][] = [
  [
    plain('Which cabin would you like?', { tick: 'Lake house, €124.35 a night' }),
    typed('Arrival', BOOKING.arrive, '02252032'),
    typed('Departure', BOOKING.leave, '03032032'),
    {
      label: WARMTH,
      byKeys: (page) => pressOn(page.getByRole('slider', { name: WARMTH }), 'End', 'ArrowLeft', 'ArrowLeft'),
      byPosts: (page) => take(page, { pick: '22', from: WARMTH }),
    },
    computed('Nights', '7'),
    computed('Your price', PRICE),
  ],
  [
    fromFile('Which railway line will you take?', 'lake', 'Lake line', 'Search'),
    fromFile('Where shall we meet you?', 'heron', 'Heron Bay', 'Next'),
    {
      ...typed(PLACE, TYPED_PLACE),
      // The box may hold a wrong answer.
      byKeys: async (page) => {
        await pressOn(page.getByRole('textbox', { name: PLACE }), 'Control+a');
        await page.keyboard.type(TYPED_PLACE);
      },
    },
  ],
  [
    plain(
      'What would you like to do?',
      { tick: 'Canoeing: Count me in' },
      { tick: 'The sauna: Maybe' },
      { tick: 'Stargazing: Not for me' },
    ),
    {
      ...plain(BASKET, { tick: 'Honey' }, { tick: 'Coffee' }),
      byKeys: async (page) => {
        await search(page, BASKET, 'hon', 'Honey');
        await search(page, BASKET, 'cof', 'Coffee');
      },
    },
    plain('How easy was it to plan your stay?', { tick: '4 of 5 stars' }),
  ],
  [
    typed('Your name', BOOKING.name),
    typed('Your email address', BOOKING.email),
    plain('Your signature', { type: BOOKING.sign, into: 'Type your full name to sign' }),
  ],
];

/** With one question at a time. A calculation shares the screen of the question before it. */
export const SCREENS: Question[][] = [];
for (const question of PAGES.flat()) {
  if (question.isComputed) SCREENS.at(-1)!.push(question);
  else SCREENS.push([question]);
}
