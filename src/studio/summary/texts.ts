import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import { counted } from '../../i18n/counted.ts';
import { isSample } from '../../results/sample-mark.ts';
import type { Beside, Group } from '../../results/summary/figures.ts';
import { badge, moment } from '../widgets.ts';
import { placeOn, share } from './charts/axis.ts';
import type { Links, Question, TextAnswer } from './drawn.ts';
import { aside, decimal } from './wording.ts';

function besideMark({ label, text, score }: Beside): Element {
  const name = h('span.unseen', `${label}: `);
  if (!score) return h('div.beside', name, h('bdi', text));
  const { value, min, max } = score;
  const meter = s(
    'svg',
    { ariaHidden: 'true' },
    s('rect.ground', { width: '100%', height: '100%', rx: 2 }),
    s('rect.mark', { width: share(placeOn([min, max], value)), height: '100%', rx: 2 }),
  );
  return h('div.beside', { title: text }, name, h('b', decimal(value)), ` of ${decimal(max)}`, meter);
}

/** Each text beside the other answer that came with it. */
export function textList(texts: TextAnswer[], submissionUrl: Links['submission']): Element {
  const hasBeside = texts.some(({ beside }) => beside);
  const items = texts.map(({ id, submittedAt, text, beside }) => {
    const href = id && submissionUrl(id);
    return h(
      'li',
      beside ? besideMark(beside) : hasBeside ? h('div.beside.muted', 'No answer') : null,
      h(
        'div',
        h('p', { dir: 'auto' }, text),
        submittedAt && h(href ? 'a.when' : 'span.when', { href }, moment(submittedAt)),
        id && isSample({ id }) ? [' ', badge('sample')] : null,
      ),
    );
  });
  return h('ul.latest', items);
}

export function besideNote(texts: TextAnswer[]): Child {
  const label = texts.find(({ beside }) => beside)?.beside?.label;
  return label && aside('Beside each is the answer to “', h('bdi', label), '”');
}

export function readAll(question: Question, answered: number, links: Links, group?: Group): Child {
  const href = answered > 0 && links.texts(question, group);
  if (!href) return null;
  const subject = h('span.unseen', ` to ${question.label}${group ? `, ${group.label}` : ''}`);
  const words = answered > 1 ? `Read all ${counted(answered, 'answer')}` : 'Read the answer in full';
  return h('p.unprinted', h('a', { href }, words, subject));
}
