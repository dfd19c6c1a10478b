import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { formsInReach } from '../../catalogue/reach.ts';
import { localise } from '../../i18n/localise.ts';
import { awaitsCompaction, STRAY_COPIES } from '../../results/erasure/finish.ts';
import { erasureWords } from '../../results/erasure/words.ts';
import { hasChores } from '../../store/erasure/chores.ts';
import { listErasures, type Erasure } from '../../store/erasure/log.ts';
import { page } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import { emptyCard, moment, newerAndOlder } from '../widgets.ts';

const PAGE_SIZE = 50;

function entryItem(entry: Erasure, { name, definition }: OwnedForm): Element {
  const { at, actor_name: by, subject, part } = entry;
  const id: Child = subject && [part ? ' · submission ' : ' · ', h('code', subject)];
  return h(
    'li',
    h(
      'p',
      h('strong', h('bdi', by || 'Askwell')),
      ` erased ${erasureWords(entry, part ? localise(definition).form : undefined)} in `,
      h('strong', h('bdi', name)),
    ),
    h('p.muted', moment(at), id),
  );
}

export async function erasuresPage(visit: WorkspaceVisit): Promise<Response> {
  const { db, query } = visit;
  const forms = new Map((await formsInReach(visit)).map((form) => [form.id, form]));
  const before = /^\d{1,15}$/.test(query.before ?? '') ? Number(query.before) : undefined;
  const entries = await listErasures(db, [...forms.keys()], { before, limit: PAGE_SIZE + 1 });
  const shown = entries.slice(0, PAGE_SIZE);
  const older =
    entries.length > PAGE_SIZE ? visit.workspaceUrl('/erasures', { before: shown.at(-1)!.seq }) : undefined;
  const newest =
    before === undefined ? null : h('a.button', { href: visit.workspaceUrl('/erasures') }, 'Newest');
  return page(
    visit,
    { title: 'Erasures' },
    h(
      'p',
      'What was erased, when and by whom. The log never holds the answers. ',
      h('a', { href: visit.workspaceUrl('/find') }, 'Find a person to erase'),
      '.',
    ),
    (await hasChores(db))
      ? h(
          'p.notice',
          'A deletion on this server is not finished: files or copies may still be on its disk. It is tried again every minute.',
        )
      : null,
    (await awaitsCompaction(visit.services.store)) ? h('p.notice', STRAY_COPIES) : null,
    shown.length > 0
      ? h(
          'ol.card.timeline.erasures',
          shown.map((entry) => entryItem(entry, forms.get(entry.form)!)),
        )
      : emptyCard('Nothing has been erased', 'Deleted submissions and erased answers will be listed here.'),
    newest || older ? h('nav.pager', { ariaLabel: 'Pages' }, newest, newerAndOlder(undefined, older)) : null,
  );
}
