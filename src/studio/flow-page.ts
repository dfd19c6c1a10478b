import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import type { Rule } from '../engine/expression.ts';
import { isRepeat, type Ending, type Field, type Page } from '../engine/form.ts';
import { localise } from '../i18n/localise.ts';
import { page } from './page.ts';
import type { FormVisit } from './route.ts';
import { shorten } from '../syntax/phrases.ts';

const LONGEST_ENDING = 140;

function arrow(): Element {
  const line = s('path', { d: 'M8 0v30M2 24l6 7 6-7' });
  return s('svg.arrow', { viewBox: '0 0 16 32', ariaHidden: 'true' }, line);
}

function condition(lead: string, rule: Rule): Element {
  return h('p.condition', `${lead} `, h('code', rule.source));
}

function question(field: Field): Child {
  const { key, type, label, when, fields, options = [], otherOf } = field;
  if (otherOf) return null;
  return h(
    'li',
    { className: when ? ['branch'] : undefined },
    when && condition('If', when),
    h('span', { dir: 'auto' }, label || (key.startsWith('_') ? type : key)),
    isRepeat(field) ? h('span.muted', ' (repeats)') : null,
    ...options.map(
      (option) => option.when && condition(`“${option.label ?? option.value}” only if`, option.when),
    ),
    fields && h('ul', ...fields.map(question)),
  );
}

/** A page with a condition gets a line that goes round it. */
function step({ key, title, when, fields }: Page, index: number): Element {
  const heading = h('h3', { dir: 'auto' }, `${index + 1}. ${title ?? key}`);
  const box = h('div.card', heading, h('ul', ...fields.map(question)));
  if (!when) return h('li', box, arrow());
  const fork = h('div.fork', condition('If', when), arrow(), box, h('p.otherwise', 'Otherwise skipped'));
  return h('li', fork, arrow());
}

function endings(all: Ending[], usual: string): Element {
  const listed = all.at(-1)?.when || all.length === 0 ? [...all, { text: usual }] : all;
  const items = listed.map(({ when, text = '', redirect }, index) => {
    const lead = when
      ? condition(index ? 'Else if' : 'If', when)
      : h('p.condition', index ? 'Otherwise' : 'Always');
    const words = redirect ? `Go to ${redirect}` : shorten(text, LONGEST_ENDING);
    return h('li.card', lead, h('p', { dir: 'auto' }, words));
  });
  return h('li', h('h3.unseen', 'Endings'), h('ul.endings', items));
}

export function flowPage(visit: FormVisit): Response {
  const { form, messages } = localise(visit.form.definition);
  const review = form.review ? h('li', h('div.card', h('h3', messages.review)), arrow()) : null;
  const diagram = h('ol.flow', form.pages.map(step), review, endings(form.thanks, messages.thanks!));
  return page(visit, { title: 'Flow', tab: '/flow' }, h('h2', 'Pages and branches'), diagram);
}
