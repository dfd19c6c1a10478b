/** Who is in, on one page that prints well. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { counted } from '../../i18n/counted.ts';
import { localise } from '../../i18n/localise.ts';
import { placesOf } from '../../store/places/read.ts';
import { page, redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { count, moment, withUnseen } from '../widgets.ts';
import { doorLines, MOST_LINES, type DoorLine } from './door-lines.ts';
import { cappedQuestions, hasPlacesTab, namesIn, type PoolNames } from './pools.ts';
import { chosenPool, poolQuery } from './view.ts';

function lineRow({ name, address, party, places }: DoorLine): Element {
  return h(
    'tr',
    h('td.tick', h('span')),
    h(
      'th',
      { scope: 'row' },
      h('bdi.name', name || 'No name'),
      address ? [' ', h('bdi.muted', address)] : null,
      party.map((words) => h('div', h('bdi', words))),
    ),
    h('td.number', count(places)),
  );
}

function section(title: string, lines: DoorLine[], isWhole: boolean): Element {
  const heading = h('h3', { dir: 'auto' }, title);
  if (lines.length === 0)
    return h(
      'section.card',
      heading,
      h('p.muted', isWhole ? 'Nobody yet.' : 'Nobody in this part of the list.'),
    );
  const places = lines.reduce((sum, line) => sum + line.places, 0);
  const head = h(
    'tr',
    h('th.tick', { scope: 'col' }, withUnseen('', 'Arrived')),
    h('th', { scope: 'col' }, 'Name'),
    h('th.number', { scope: 'col' }, 'Places'),
  );
  return h(
    'section.card',
    h('header', heading, h('p.muted', `${counted(lines.length, 'response')}, ${counted(places, 'place')}`)),
    h('table', { ariaLabel: title }, h('thead', head), h('tbody', lines.map(lineRow))),
  );
}

function groupings(visit: FormVisit, names: PoolNames, chosen: string | undefined): Child {
  const questions = cappedQuestions(visit.form.definition);
  if (questions.length < 2) return null;
  const links = questions.map((question) => {
    const href = visit.formUrl('/places/door', { question });
    return h(
      'li',
      h(
        'a',
        { href, ariaCurrent: question === chosen ? 'true' : undefined },
        `By “${names.question(question)}”`,
      ),
    );
  });
  return h('nav.statuses.unprinted', { ariaLabel: 'Group the list' }, h('ul', links));
}

function cutNotice(visit: FormVisit, canNarrow: boolean): Element {
  return h(
    'p.notice.problem',
    h('strong', 'This list is not whole.'),
    ` It has only the first ${count(MOST_LINES)} lines, in order of arrival. `,
    canNarrow ? 'Choose one option under Places and print its list, or ' : 'For everyone, ',
    h('a', { href: visit.formUrl('/export', { outcome: 'complete' }) }, 'export the complete responses'),
    '.',
  );
}

export async function doorPage(visit: FormVisit): Promise<Response> {
  const { db, form, query } = visit;
  const { definition } = form;
  if (!hasPlacesTab(definition)) return redirect(visit, visit.formUrl('/places'));
  const places = await placesOf(db, form.id);
  const [pool] = chosenPool(visit, places);
  const [names, capped] = [namesIn(definition), cappedQuestions(definition)];
  const question = capped.find((name) => name === query.question) ?? capped[0];
  const { lines, isWhole } = await doorLines(visit, pool, question);

  const { compare } = new Intl.Collator(localise(definition).locale, { numeric: true });
  const sorted = lines.toSorted((a, b) => compare(a.name, b.name));
  const byOption = Map.groupBy(sorted, ({ option }) => option);
  const offered = places.options.flatMap(({ field, value }) => (field === question ? value : []));
  // Options with no limit, or that the form no longer has, follow those that have one.
  const chosen = [...byOption.keys()].filter((value) => value !== undefined);
  const options = pool.kind === 'option' ? [pool.value] : [...new Set([...offered, ...chosen])];
  const rest = byOption.get(undefined) ?? [];
  const restTitle = question ? `No answer to “${names.question(question)}”` : 'Everyone';
  return page(
    visit,
    { title: 'List for the door', tab: '/places' },
    h(
      'div.door',
      h(
        'div.title',
        h('h2', 'List for the door', pool.kind === 'quota' ? `: ${names.pool(pool)}` : null),
        h(
          'div.row.unprinted',
          h('a.button', { href: visit.formUrl('/places', poolQuery(pool)) }, 'Back to Places'),
          h('button.primary.print', { type: 'button', hidden: true }, 'Print'),
        ),
      ),
      h('p.muted', 'Those who have a place, as of ', moment(new Date().toISOString()), '.'),
      isWhole ? null : cutNotice(visit, !!question && pool.kind === 'form'),
      pool.kind === 'form' ? groupings(visit, names, question) : null,
      options.map((value) => section(names.option(question!, value), byOption.get(value) ?? [], isWhole)),
      rest.length > 0 || !question ? section(restTitle, rest, isWhole) : null,
    ),
  );
}
