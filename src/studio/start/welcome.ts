import { h, type Child } from 'hastscript';
import { canPublish } from '../../publishing/draft.ts';
import { TEMPLATES } from '../../templates/templates.ts';
import type { WorkspaceVisit } from '../route.ts';
import { gallery } from './gallery.ts';

const OFFERED = 6;

/** What an owner sees in place of an empty list of forms. */
export function welcome(visit: WorkspaceVisit): Child[] {
  const newForm = visit.workspaceUrl('/new');
  const publishing = canPublish(visit.services)
    ? 'Nobody can answer until you do.'
    : 'On this site, a form goes live when its file is deployed.';
  const steps = [
    ['Build', 'Take a template below, and make its questions your own.'],
    ['Publish', publishing],
    ['Share', 'Send the link or print the QR code. Answers arrive here.'],
  ];
  return [
    h(
      'section.card.welcome',
      h('h2', 'Make your first form'),
      h(
        'ol',
        steps.map(([title, words]) => h('li', h('strong', title), h('span', words))),
      ),
      h(
        'div.row',
        h('a.button', { href: `${newForm}#name` }, 'Start blank'),
        h('a.button', { href: `${newForm}#file` }, 'Import a file'),
      ),
    ),
    h('h2', 'Start from a template'),
    gallery(visit, TEMPLATES.slice(0, OFFERED)),
    h('p', h('a', { href: `${newForm}#templates` }, `See all ${TEMPLATES.length} templates`)),
  ];
}
