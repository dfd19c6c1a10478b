import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

export interface Question {
  key: string;
  type: 'text' | 'email' | 'number' | 'textarea' | 'select' | 'multiselect' | 'scale';
  label: string;
  required?: boolean;
  options?: string[];
  min?: number;
  max?: number;
  /** Always of the shape `key == 'Option'`. */
  when?: string;
}

export interface Survey {
  name: string;
  fields: Question[];
}

const FIXTURE: Survey = parse(readFileSync(new URL('../fixtures/product-20.yaml', import.meta.url), 'utf8'));

const words = (text: string): string[] => text.split(', ');
// The lengths share no factor, so that a phrase comes back only after 1,001 questions.
const OPENINGS = words('Thinking of, As regards, With respect to, Turning to, For, About, Looking back on');
const QUALITIES = words(
  'the new, the shared, the mobile, your usual, the weekly, the offline, our older, the trial, the public, ' +
    'the automatic, your team’s',
);
const SUBJECTS = words(
  'dashboard, calendar, invoice editor, help desk, archive, planner, address book, checkout, timesheet, ' +
    'image library, newsletter, route map, stock list',
);

/** Blocks of the fixture's 20 questions. Later blocks have their own keys (`job_2`), wording and logic. */
export function productSurvey(blocks: number): Survey {
  const later = (block: number): Question[] =>
    FIXTURE.fields.map((question, index) => ({
      ...reworded(question, block * FIXTURE.fields.length + index),
      key: `${question.key}_${block + 1}`,
      ...(question.when && { when: question.when.replace(' ==', `_${block + 1} ==`) }),
    }));
  const fields = Array.from({ length: blocks }, (_, block) => (block ? later(block) : FIXTURE.fields));
  return structuredClone({ name: FIXTURE.name, fields: fields.flat() });
}

/** Repeated labels would compress to almost nothing, as those of no real survey do. */
export function reworded(question: Question, variant: number): Question {
  const topic = [OPENINGS, QUALITIES, SUBJECTS].map((list) => list[variant % list.length]).join(' ');
  return { ...question, label: `${topic}, ${question.label[0]!.toLowerCase()}${question.label.slice(1)}` };
}
