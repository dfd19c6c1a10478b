import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/process.ts';

/** The page without its last section, which has tests of its own. */
export const DOC = readFileSync(join(ROOT, 'docs/customising.md'), 'utf8').split('## Field types')[0]!;

const blocks = [...DOC.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code!);

/** Each code block that opens with a comment naming its file. */
export const DOC_FILES = Object.fromEntries(
  blocks.flatMap((code) => {
    const path = /^(?:---\n)?\/[/*] ([\w/.-]+\.\w+)/.exec(code)?.[1];
    return path ? [[path, code]] : [];
  }),
);

export const NO_THEME = blocks.find((code) => code.includes('stylesheet: false'))!.replace(/;\s*$/, '');

export const FORMS = {
  'content/surveys/visit.yaml': `
name: Your visit
description: See [the rules](https://example.org/rules).
locales: [en, fr]
pages:
  - title: You
    fields:
      - { key: name, type: text, label: Your name, required: true }
      - { key: role, type: select, label: Your role, options: [student, staff] }
      - { key: desk, type: text, label: Your desk, when: role == 'staff' }
  - title: Books
    fields:
      - { key: found, type: select, label: Did you find it?, options: [found, missing] }
      - { key: book, type: text, label: Which book?, when: found == 'missing' }
thanks: Thanks, {{ name }}.
`,
  'content/surveys/past.yaml': `
name: Last year
closes: 2020-01-01
fields:
  - { key: name, type: text, label: Your name }
`,
  'src/pages/index.astro': `---
import { Survey } from 'askwell/components';
---
<html lang="en"><head><title>Home</title></head><body><Survey id="visit" /></body></html>
`,
};
