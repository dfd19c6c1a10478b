/** A form's links to its summary. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Definition } from '../../engine/form.ts';
import { counted } from '../../i18n/counted.ts';
import { versionsLiveFirst } from '../../results/where/versions.ts';
import { hasExpired, viewOf, whyUnusable } from '../../results/sharing/links.ts';
import { shareablesOf, type Shareable } from '../../results/sharing/view.ts';
import { listSummaryLinks, type ListedLink } from '../../store/sharing/links.ts';
import { entry } from '../access/entry.ts';
import { postButton } from '../controls.ts';
import { madeNotice } from '../made.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { scopeInWords } from './scope-words.ts';

function linkEntry(
  visit: FormVisit,
  link: ListedLink,
  versions: Definition[],
  questions: Map<string, Shareable>,
): Element {
  const { id, name, made_by, made_at, expires_at } = link;
  const view = viewOf(link);
  const isExpired = hasExpired(link);
  const trouble = isExpired ? undefined : whyUnusable(versions, link);
  const words = view.show.map((key) => `“${questions.get(key)?.label ?? key}”`);
  const until = expires_at ? [isExpired ? ' · expired ' : ' · works until ', moment(expires_at)] : [];
  return entry(
    h('div', h('strong', h('bdi', name)), isExpired ? [' ', badge('expired')] : null),
    [
      h('div', scopeInWords(versions, questions, view)),
      words.length > 0 ? h('div', `Shows the answers to ${words.join(', ')}.`) : null,
      view.omit.length > 0 ? h('div', `Leaves out ${counted(view.omit.length, 'question')}.`) : null,
      h('div', 'Made by ', h('bdi', made_by), ', ', moment(made_at), ...until),
      trouble ? h('div.trouble', trouble) : null,
    ],
    isExpired
      ? null
      : postButton(visit.formUrl('/summary/links/copy'), withUnseen('Get the link', `: ${name}`), { id }),
    h(
      'a.button.danger',
      { href: visit.formUrl('/summary/links/revoke', { id }) },
      withUnseen(isExpired ? 'Remove' : 'Revoke', `: ${name}`),
    ),
  );
}

export async function linksPage(visit: FormVisit, notice?: Child): Promise<Response> {
  const links = await listSummaryLinks(visit.db, visit.form.id);
  const versions = await versionsLiveFirst(visit.db, visit.form);
  const questions = shareablesOf(versions);
  const entries = links.map((link) => linkEntry(visit, link, versions, questions));
  return page(
    visit,
    { title: 'Shared links', tab: '/summary' },
    notice ?? (await madeNotice(visit)),
    h('h2', 'Shared links'),
    entries.length > 0 ? h('ul.entries.shared-links', entries) : h('p.card', 'No link shares this summary.'),
    h(
      'p',
      h('a', { href: visit.formUrl('/summary') }, 'Go to the summary'),
      ' to choose a filter and a split for a new link.',
    ),
  );
}
