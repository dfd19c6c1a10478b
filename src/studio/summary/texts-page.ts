/** All the answers to one question of free text, each beside another answer. */
import { h, type Child } from 'hastscript';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { filterQuery, parseFilter } from '../../results/filter.ts';
import { besideChoices, listTexts, type TextPage } from '../../results/summary/text-pages.ts';
import { versionsLiveFirst } from '../../results/where/versions.ts';
import { selectField, type SelectOption } from '../controls.ts';
import { filterBar } from '../filter-bar.ts';
import { scanningPage } from '../progress/scanning-page.ts';
import type { FormVisit } from '../route.ts';
import { count } from '../widgets.ts';
import { reportHead } from './report-head.ts';
import { besideNote, textList } from './texts.ts';
import { aside } from './wording.ts';

const PATH = '/summary/texts';
const PAGE_SIZE = 50;

function besideMenu(definition: Definition, question: string, chosen?: string): Child {
  const options = besideChoices(definition, question).map(({ key, label }): SelectOption => [key, label]);
  // A question of an earlier version can come from the address.
  if (chosen && !options.some(([key]) => key === chosen)) options.push([chosen, chosen]);
  if (options.length === 0) return null;
  return h(
    'div.row.summary-menu',
    selectField(
      { name: 'beside', label: 'Show beside each' },
      [['', 'Its score, if any'], ...options],
      chosen,
    ),
    h('button', { type: 'submit' }, 'Show'),
  );
}

function placeWords({ total, before }: TextPage): string {
  if (total === 0) return 'No answer passes these filters.';
  if (before === total) return 'There are no older answers.';
  const whole = counted(total, 'response');
  const last = Math.min(total, before + PAGE_SIZE);
  return `${total > last - before ? `${count(before + 1)} to ${count(last)} of ` : ''}${whole}, the newest first`;
}

function pager({ previousCursor, nextCursor }: TextPage, urlAt: (cursor: string) => string): Child {
  if (!previousCursor && !nextCursor) return null;
  return h(
    'nav.pager.unprinted',
    { ariaLabel: 'Pages' },
    previousCursor && h('a.button', { href: urlAt(previousCursor), rel: ['prev'] }, 'Newer'),
    nextCursor && h('a.button', { href: urlAt(nextCursor), rel: ['next'] }, 'Older'),
  );
}

export async function textsPage(visit: FormVisit): Promise<Response> {
  const { services, db, form, query } = visit;
  const filter = parseFilter(query);
  const [question, beside, cursor] = [query.question, query.beside || undefined, query.cursor || undefined];
  if (!question) throw new Refusal(400, '“question” must be the key of a question with free text.');
  const versions = await versionsLiveFirst(db, form);
  const controls = besideMenu(form.definition, question, beside);
  const keep = { question, back: query.back };
  const above = [await filterBar(visit, PATH, filter, { keep, controls, carry: { beside } })];
  const summaryQuery = query.back ? Object.fromEntries(new URLSearchParams(query.back)) : filterQuery(filter);
  const back = h('a.button', { href: visit.formUrl('/summary', summaryQuery) }, 'Back to the summary');
  const urlAt = (to: string): string =>
    visit.formUrl(PATH, { ...filterQuery(filter), ...keep, beside, cursor: to });
  const submissionUrl = (id: string): string => visit.formUrl(`/submissions/${encodeURIComponent(id)}`);

  return scanningPage(visit, { title: 'Answers', tab: '/summary', above }, async (watch) => {
    const wanted = { ...watch, question, beside, cursor, limit: PAGE_SIZE };
    const found = await listTexts(services.store, form, filter, wanted);
    const card = h(
      'section.card.all-texts',
      h('h2', { dir: 'auto' }, found.label),
      aside(placeWords(found)),
      besideNote(found.texts),
      found.texts.length > 0 ? textList(found.texts, submissionUrl) : null,
    );
    const head = [h('div.row.summary-tools', back), reportHead('Answers', versions, filter)];
    return [h('div.summary', head, card, pager(found, urlAt))];
  });
}
