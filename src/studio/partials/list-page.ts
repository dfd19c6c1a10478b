import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { fieldsOf, type Form } from '../../engine/form.ts';
import { own } from '../../engine/submission.ts';
import type { Refusal } from '../../errors/refusal.ts';
import { traitsOf } from '../../fields/types.ts';
import { counted } from '../../i18n/counted.ts';
import { PARTIAL_FORMATS } from '../../results/export/formats.ts';
import { readCursor } from '../../results/inbox.ts';
import { pageTitle } from '../../results/summary/funnel.ts';
import { countPartials, listPartials, type StoredPartial } from '../../store/studies/partials.ts';
import { shorten } from '../../syntax/phrases.ts';
import { previewer, versionReader } from '../inbox/previews.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { emptyCard, moment, newerAndOlder, problem, withCode } from '../widgets.ts';

export const PARTIALS_AT_ONCE = 25;
const LONGEST_VALUE = 60;

interface Listing {
  /** The newest first. */
  partials: StoredPartial[];
  /** Cursors. */
  newer?: string;
  older?: string;
}

async function listing(visit: FormVisit, cursor?: string): Promise<Listing> {
  const { order, cursor: after } = readCursor(cursor);
  const isOldestFirst = order === 'oldest';
  const wanted = { after, limit: PARTIALS_AT_ONCE + 1, isOldestFirst };
  const found = await listPartials(visit.services.store.reports, visit.form.id, wanted);
  const hasMore = found.length > PARTIALS_AT_ONCE;
  // Partials go as people finish, so a page may have emptied.
  if (cursor && (isOldestFirst ? !hasMore : found.length === 0)) return listing(visit);
  const partials = found.slice(0, PARTIALS_AT_ONCE);
  if (isOldestFirst) partials.reverse();
  return {
    partials,
    newer: cursor && `newer-${partials[0]!.seq}`,
    older: hasMore ? `older-${partials.at(-1)!.seq}` : undefined,
  };
}

/** The conditions that the person was assigned, and what their link gave. */
function givenIn(form: Form, { answers }: StoredPartial): { key: string; value: string }[] {
  return fieldsOf(form).flatMap((field) => {
    const value = own(answers, field.key);
    const isGiven = field.isBalanced ?? traitsOf(field).answer?.isFromLink;
    if (!isGiven || value === undefined || typeof value === 'object') return [];
    return { key: field.key, value: shorten(String(value), LONGEST_VALUE).toWellFormed() };
  });
}

async function list(visit: FormVisit, partials: StoredPartial[]): Promise<Element> {
  const [previewOf, localisedOf] = [previewer(visit), versionReader(visit)];
  const rows = partials.map(async (partial, index) => {
    const { id, version, submittedAt } = partial;
    const control = { type: 'checkbox', name: 'id', value: id, ariaLabel: `Select partial ${index + 1}` };
    const href = visit.formUrl('/partials/view', { id, cursor: visit.query.cursor });
    const link = h('a', { href }, h('span.unseen', `Partial ${index + 1}, `), moment(submittedAt));
    const { form } = await localisedOf(version);
    const stop = pageTitle(form, partial.page);
    const given = givenIn(form, partial);
    const facts = given.map(({ key, value }) => h('small.muted.given', `${key}: `, h('bdi', value)));
    const typed = Object.entries(partial.answers).filter(([name]) => !given.some(({ key }) => key === name));
    return h(
      'li',
      visit.role === 'owner' ? h('input', control) : null,
      h('p.when', link, h('small.muted', 'Stopped at: ', h('bdi', stop)), facts),
      await previewOf({ ...partial, answers: Object.fromEntries(typed) }),
    );
  });
  return h('ol.submissions', { ariaLabel: 'Partials' }, await Promise.all(rows));
}

/** It leads to the page that asks first. */
function bulkForm(visit: FormVisit, rows: Element): Element {
  return h(
    'form.bulk',
    // After Back, a browser would tick boxes by their position, where other rows may now be.
    { method: 'get', action: visit.formUrl('/partials/delete'), autoComplete: 'off' },
    h(
      'div.row',
      h('label.select-all', { hidden: true }, h('input', { type: 'checkbox' }), 'Select all'),
      h('span.muted.selected', { role: 'status' }),
      h('button.danger', { type: 'submit' }, 'Delete selected…'),
      h('a.button.danger', { href: visit.formUrl('/partials/delete', { all: 'yes' }) }, 'Delete all…'),
    ),
    rows,
  );
}

function about(visit: FormVisit, total: number): Element {
  const downloads = PARTIAL_FORMATS.map(({ name }) =>
    h('a.button', { href: visit.formUrl(`/partials/export/${name}`) }, `Download ${name.toUpperCase()}`),
  );
  return h(
    'section.card',
    h('h2', counted(total, 'unfinished response')),
    h(
      'p.muted',
      'Answers as they stood at the last page turn. Some of these people may still be answering, and a response ',
      'leaves this list when it is sent. None is delivered, or is among the submissions of the inbox, the summary or the export.',
    ),
    h('div.row', downloads),
  );
}

async function content(visit: FormVisit): Promise<Child[]> {
  const { partials, newer, older } = await listing(visit, visit.query.cursor);
  if (partials.length === 0) {
    const why = visit.form.definition.partials
      ? 'Answers are kept here from someone’s first page turn until they send the form.'
      : 'This form keeps none. To keep them, give it `partials: true`.';
    return [emptyCard('No unfinished responses', withCode(why))];
  }
  const rows = await list(visit, partials);
  const [back, on] = [newer, older].map((cursor) => cursor && visit.formUrl('/partials', { cursor }));
  return [
    about(visit, await countPartials(visit.db, visit.form.id)),
    visit.role === 'owner' ? bulkForm(visit, rows) : rows,
    (back ?? on) ? h('nav.pager', { ariaLabel: 'Pages' }, newerAndOlder(back, on)) : null,
  ];
}

/** `refusal` is why a download or a deletion did not start. */
export async function partialsPage(visit: FormVisit, refusal?: Refusal): Promise<Response> {
  const options = { title: 'Partials', tab: '/partials', refusal };
  return page(visit, options, refusal && problem(refusal.message), ...(await content(visit)));
}
