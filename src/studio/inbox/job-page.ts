/** A bulk action that takes a while: how far it is, and how it ended. */
import { h, type Child } from 'hastscript';
import { counted } from '../../i18n/counted.ts';
import { readJob, stopJob, type Job } from '../../results/bulk/jobs.ts';
import { erasedWords } from '../../results/deletion.ts';
import { postButton } from '../controls.ts';
import { page, redirect } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { count, problem } from '../widgets.ts';
import { doneWords } from './done-words.ts';
import { inboxUrl, placeOf } from './place.ts';

export function jobUrl(visit: FormVisit, job: string | undefined): string {
  return visit.formUrl('/matching/progress', { ...placeOf(visit), job });
}

export function jobWords({ deed, state, changed, passed, spared, total, ...finished }: Job): string {
  const were = (some: number): string => counted(some, 'submission was', 'submissions were');
  const words = [
    state === 'failed' ? 'The work was cut short by a failure or a restart of the server.' : '',
    passed > spared ? doneWords(deed, changed, passed - spared) : '',
    spared > 0 ? `${were(spared)} left alone, since ${spared === 1 ? 'it' : 'they'} no longer matched.` : '',
    passed < total
      ? `${were(total - passed)} not reached${state === 'stopped' ? ', as it was stopped' : ''}.`
      : '',
  ];
  return erasedWords(words.filter(Boolean).join(' '), finished);
}

function running(visit: FormVisit, { deed, passed, total }: Job): Child {
  const [what, here] = [counted(total, 'submission'), jobUrl(visit, visit.query.job)];
  return h(
    'section.card.confirm.job',
    h('h2', deed === 'delete' ? `Deleting ${what}…` : `Marking ${what} as ${deed}…`),
    h(
      'p.so-far',
      h('progress', { max: total, value: passed, ariaLabel: 'Progress' }),
      h('span', passed < total ? `${count(passed)} done` : 'Finishing…'),
    ),
    h('p.muted', 'The work goes on if you leave this page. The form takes answers meanwhile.'),
    h('div.row', h('a.button', { href: here }, 'Check again'), postButton(here, 'Stop', {}, 'danger')),
  );
}

export async function jobPage(visit: FormVisit): Promise<Response> {
  const job = await readJob(visit.db, visit.form.id, visit.query.job ?? '');
  if (!job) return redirect(visit, inboxUrl(visit), 'That work is over, and its report is no longer kept.');
  const options = { title: 'Progress', tab: '' };
  if (job.state === 'running') return page(visit, options, running(visit, job));
  const words = jobWords(job);
  const report = job.state === 'failed' ? problem(words) : h('p.notice.done', { role: 'status' }, words);
  return page(visit, options, report, h('p', h('a.button', { href: inboxUrl(visit) }, 'Back to the inbox')));
}

export async function postStop(visit: FormVisit): Promise<Response> {
  await stopJob(visit.db, visit.form.id, visit.query.job ?? '');
  return redirect(visit, jobUrl(visit, visit.query.job));
}
