import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { QUESTIONNAIRES } from '../browser/questionnaires.ts';
import { useStage } from '../browser/stage.ts';
import { agent } from '../support/agent.ts';
import { ROOT } from '../support/process.ts';
import { buildSite } from '../support/site.ts';

export const LONG_KEYS = Array.from({ length: 400 }, (_, index) => `q${index}`);
export const TOWNS = Array.from({ length: 600 }, (_, index) => `Town number ${index}`);

const SURVEYS = {
  event: readFileSync(join(ROOT, 'content/surveys/event.yaml'), 'utf8'),
  trip: QUESTIONNAIRES.trip,
  kinds: QUESTIONNAIRES.kinds,
  logic: QUESTIONNAIRES.logic,
  readable: `${QUESTIONNAIRES.logic}agents: read\n`,
  approved: `name: Approved
agents: basic
confirm: true
fields: [{ key: who, type: text, label: Your name, required: true }]
`,
  research: `name: Research
agents: basic
fields:
  - { key: who, type: text, label: Your name, required: true }
  - { key: contact, type: consent, label: You may contact me, hint: 'See our [policy](/policy).' }
  - { key: phone, type: tel, label: Your phone, when: contact, required: true }
  - { key: record, type: consent, label: You may record the call, when: contact }
`,
  long: JSON.stringify({
    name: 'Long',
    fields: LONG_KEYS.map((key, index) => ({
      key,
      label: `Question ${index}: ${'what do you think of it? '.repeat(index ? 1 : 9)}`.trim(),
      required: true,
      ...(index === 1 ? { type: 'select', options: TOWNS } : { type: 'text' }),
    })),
  }),
};

function toolsSite() {
  const surveys = Object.entries(SURVEYS).map(([handle, text]) => [`content/surveys/${handle}.yaml`, text]);
  return buildSite({
    name: 'tools',
    options: { agents: 'full' },
    files: {
      'public/favicon.ico': '',
      ...Object.fromEntries(surveys),
      'src/pages/two.astro': `---
import { Survey } from 'askwell/components';
---
<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><title>Two</title></head>
  <body><main><h1>Two</h1><Survey id="trip" /><Survey id="logic" /></main></body>
</html>
`,
    },
  });
}

/** A site whose forms have the full set by default, and a visitor who brings an agent. */
export function useAgentStage() {
  const stage = useStage({ webmcp: 'flag' }, toolsSite);
  async function visit(path: string, options?: Parameters<typeof stage.visit>[1]) {
    const page = await stage.visit(path, options);
    const assistant = await agent(page);
    await assistant.tool('describe_form');
    return {
      ...assistant,
      page,
      set: (field: string, value: unknown) => assistant.call('set_field_value', { field, value }),
      get: (field: string) => assistant.call('get_field_value', { field }),
      prefill: (values: object) => assistant.call('apply_prefill', { values: pairs(values) }),
    };
  }
  /** The submissions of the one respondent with this name. */
  async function stored(handle: string, who: string) {
    const all = await stage.server.submissions(handle);
    return all.filter(({ answers }) => (answers.who ?? answers.name) === who);
  }
  return { visit, stored };
}

export function pairs(values: object) {
  return Object.entries(values).map(([field, value]) => ({ field, value }));
}

export function textbox(page: Page, name: string) {
  return page.getByRole('textbox', { name });
}

/** All that the event example needs, but for its consent. */
export const REGISTRATION = {
  email: 'ana@example.com',
  ticket: 'standard',
  lunch: true,
  diet: ['vegan'],
  guests: [{ name: 'Bo', child: true, years: 7 }],
};
