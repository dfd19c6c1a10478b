/** The first step of sharing: the link's name, its last day, and its questions. */
import { h, type Child } from 'hastscript';
import { dayOf } from '../../results/days.ts';
import { versionsLiveFirst } from '../../results/where/versions.ts';
import { splitQuestion } from '../../results/sharing/hide.ts';
import { SMALLEST_GROUP } from '../../results/sharing/small-groups.ts';
import { shareablesOf, type Shareable } from '../../results/sharing/view.ts';
import { listSummaryLinks } from '../../store/sharing/links.ts';
import { hiddenInputs, inputField } from '../controls.ts';
import { page, type Faults } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { tickBox } from '../tick-box.ts';
import { askedLink, summaryQuery, type AskedLink } from './asked-link.ts';
import { scopeInWords } from './scope-words.ts';

const TICKS = {
  show: [
    'Show written answers',
    'Readers get these word for word, now and as more arrive. People often name themselves or others in them.',
  ],
  omit: ['Leave questions out', 'Readers do not get the questions that you tick.'],
} as const;

function ticks(
  name: keyof typeof TICKS,
  questions: Shareable[],
  asked: AskedLink,
  splitBy?: Shareable,
): Child {
  if (questions.length === 0) return null;
  const [title, hint] = TICKS[name];
  const boxes = questions.map(({ key, label }) =>
    tickBox({ name, value: key, checked: asked[name].includes(key) }, [
      h('bdi', label),
      key === splitBy?.key ? h('span.muted', ' – needed to name the groups of the split') : null,
    ]),
  );
  return h(
    'details.link-questions',
    { open: asked[name].length > 0 || (!!splitBy && questions.includes(splitBy)) },
    h('summary', title),
    h('div', { role: 'group', ariaLabel: title }, h('p.muted', hint), boxes),
  );
}

export async function newLinkPage(visit: FormVisit, faults: Faults = {}): Promise<Response> {
  const asked = askedLink(visit);
  const { timezone = 'UTC' } = asked.filter;
  const versions = await versionsLiveFirst(visit.db, visit.form);
  const questions = shareablesOf(versions);
  const all = [...questions.values()];
  const splitBy = asked.by ? splitQuestion(questions, asked.by) : undefined;
  const written = all.filter(
    (each) =>
      ['words', 'computed'].includes(each.disclosure) || (each === splitBy && each.disclosure === 'amounts'),
  );
  const counted = all.filter(({ disclosure }) => !['words', 'none'].includes(disclosure));
  const earlier = await listSummaryLinks(visit.db, visit.form.id);
  return page(
    visit,
    { title: 'Share this summary', tab: '/summary', faults },
    h(
      'form.card.new-link',
      { method: 'get', action: visit.formUrl('/summary/links/preview') },
      h('h2', 'Share this summary'),
      h(
        'p',
        `Anyone with the link reads the current figures, with no account. They cannot change the filter or the split. It hides contact details, dates, files and groups of fewer than ${SMALLEST_GROUP}.`,
      ),
      h('p#scope', h('strong', scopeInWords(versions, questions, asked))),
      hiddenInputs(summaryQuery(asked)),
      inputField(
        {
          name: 'name',
          label: 'Name',
          hint: 'Readers see it as the title. They do not see the filter.',
          error: faults.name,
        },
        { value: asked.name, required: true, dir: 'auto', autoComplete: ['off'] },
      ),
      inputField(
        {
          name: 'expires',
          label: 'Last day (optional)',
          hint: `It works until that day ends in ${timezone}.`,
          error: faults.expires,
        },
        { type: 'date', value: asked.expires, min: dayOf(Date.now(), timezone) },
      ),
      ticks('show', written, asked, splitBy),
      ticks('omit', counted, asked),
      h(
        'div.row',
        h('button.primary', { type: 'submit' }, 'Preview'),
        h('a.button', { href: visit.formUrl('/summary', summaryQuery(asked)) }, 'Cancel'),
      ),
    ),
    earlier.length > 0
      ? h('p', h('a', { href: visit.formUrl('/summary/links') }, `Links made earlier (${earlier.length})`))
      : null,
  );
}
