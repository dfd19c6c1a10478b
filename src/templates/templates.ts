/** The forms that a newcomer can start from, in the Studio or with `askwell new`. Each is the file of its name here. */
import { readFileSync } from 'node:fs';

export interface Template {
  name: string;
  title: string;
  purpose: string;
}

/** The most wanted come first. */
export const TEMPLATES: readonly Template[] = [
  {
    name: 'customer-satisfaction',
    title: 'Customer satisfaction',
    purpose: 'Learn how a purchase or a visit went, and why.',
  },
  {
    name: 'event-registration',
    title: 'Event registration',
    purpose: 'Find out who is coming, with limited places and a waiting list.',
  },
  { name: 'contact', title: 'Contact', purpose: 'Take messages without publishing an email address.' },
  {
    name: 'nps',
    title: 'Net Promoter Score',
    purpose: 'Follow over time whether people would recommend you.',
  },
  {
    name: 'product-feedback',
    title: 'Product feedback',
    purpose: 'Hear what to keep and what to change, from lapsed users too.',
  },
  {
    name: 'waiting-list',
    title: 'Product launch list',
    purpose: 'Collect the addresses of people who want to hear when you launch.',
  },
  { name: 'bug-report', title: 'Bug report', purpose: 'Get enough detail to reproduce a problem.' },
  {
    name: 'job-application',
    title: 'Job application',
    purpose: 'Ask every candidate the same, with a CV or a link.',
  },
  {
    name: 'course-evaluation',
    title: 'Course evaluation',
    purpose: 'Learn what helped people to learn, and what did not.',
  },
  { name: 'team-pulse', title: 'Team pulse', purpose: 'Check on workload and morale, with no names.' },
  {
    name: 'research-study',
    title: 'Research study',
    purpose: 'Ask for informed consent first, and for background last.',
  },
];

export function findTemplate(name: string): Template | undefined {
  return TEMPLATES.find((template) => template.name === name.trim().toLowerCase());
}

export function templateText({ name }: Template): string {
  return readFileSync(new URL(`./${name}.yaml`, import.meta.url), 'utf8');
}
