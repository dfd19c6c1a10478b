/** The control that limits a member to some forms, and what it posts. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { checkedLimit } from '../../accounts/form-limits.ts';
import { formsInReach } from '../../catalogue/reach.ts';
import { nameIn } from '../../editing/name-in.ts';
import type { FormLimit } from '../../store/accounts/person.ts';
import { draftOpeningsIn } from '../../store/workspace-overview.ts';
import { tickBox } from '../tick-box.ts';
import type { WorkspaceVisit } from '../route.ts';

/** As it was posted. A post that says nothing of forms asks for all. */
export function postedLimit({ body }: WorkspaceVisit): FormLimit {
  const isAll = body.has('forms') ? body.get('forms') === 'all' : !body.has('form');
  return isAll ? null : body.getAll('form');
}

export async function chosenLimit(visit: WorkspaceVisit): Promise<FormLimit> {
  const limit = postedLimit(visit);
  return limit && checkedLimit(visit.db, visit.workspace, limit);
}

async function namesByHandle(visit: WorkspaceVisit): Promise<Map<string, string>> {
  const names = new Map((await formsInReach(visit)).map(({ handle, name }) => [handle, name]));
  for (const { handle, file, opening } of await draftOpeningsIn(visit.db, visit.workspace))
    if (!names.has(handle)) names.set(handle, `${nameIn({ file, text: opening }) ?? handle} (draft)`);
  return names;
}

/** The stylesheet shows the list only under "Only some forms", so no tick can seem to count while it does not. */
export async function formChoice(visit: WorkspaceVisit, limit: FormLimit, error?: string): Promise<Element> {
  const radio = (value: string, words: string, checked: boolean): Element =>
    tickBox({ type: 'radio', name: 'forms', id: `forms-${value}`, value, checked }, words);
  const boxes = [...(await namesByHandle(visit))].map(([handle, name]) =>
    tickBox({ name: 'form', value: handle, checked: !!limit?.includes(handle) }, [
      h('bdi', name),
      ' ',
      h('bdi.muted', handle),
    ]),
  );
  return h(
    'fieldset.form-choice#forms',
    { ariaDescribedBy: error ? ['forms-error'] : undefined },
    h('legend', 'Which forms?'),
    error ? h('p.error#forms-error', error) : null,
    radio('all', 'All forms, and any that are added later', limit === null),
    radio('some', 'Only some forms', limit !== null),
    h(
      'div.some-forms',
      { role: 'group', ariaLabel: 'The forms that they may see' },
      boxes,
      h('p.muted', 'An owner of some forms manages those. They cannot open Settings or add a form.'),
    ),
  );
}
