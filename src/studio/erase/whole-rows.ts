/** What the page that asks shows of each thing that was ticked: whose it is, and whether it may be someone else's. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import { rereader } from '../../results/search/find.ts';
import type { Located } from '../../store/erasure/wholes.ts';
import { getKey } from '../../store/form-keys.ts';
import { getPartial } from '../../store/studies/partials.ts';
import { inviteeName } from '../access/invitations/invitee.ts';
import { caution, whoseName } from '../find/whose.ts';
import { answersOf } from '../inbox/answers.ts';
import { localisedVersion } from '../inbox/previews.ts';
import { formPath, type FormVisit, type WorkspaceVisit } from '../route.ts';
import { moment, withUnseen } from '../widgets.ts';
import type { Origin } from './search.ts';

export const NOUNS = { submission: 'submission', partial: 'unfinished response', invitation: 'invitation' };

export type Chosen = Located & { owned: OwnedForm };

export interface Row extends Chosen {
  element: Element;
  /** The search's match is not of the person who answered. */
  isMention: boolean;
}

type Reader = Awaited<ReturnType<typeof rereader>>;

function rowOf(chosen: Chosen, name: Child, at: string, isMention: boolean, ...rest: Child[]): Row {
  const about = [h('bdi', chosen.owned.name), `: ${NOUNS[chosen.kind]} of `, moment(at)];
  return { ...chosen, isMention, element: h('li', h('p.whose', name), h('p.muted', ...about), ...rest) };
}

async function readRow(
  visit: FormVisit,
  chosen: Chosen,
  read: Reader,
  back: string,
): Promise<Row | undefined> {
  const { id, kind, form } = chosen;
  if (kind === 'invitation') {
    const invitation = await getKey(visit.db, form, id);
    const whose = [...new Set([invitation?.label, invitation?.email])].filter(Boolean).join(' · ');
    return invitation && rowOf(chosen, whoseName(whose), invitation.createdAt, false);
  }
  const stored = kind === 'submission' ? await visit.services.store.getSubmissionOf(form, id) : undefined;
  const submission = stored ?? (await getPartial(visit.db, form, id));
  if (!submission) return undefined;
  const { whose, mention } = await read(submission);
  const invitee = !whose && stored && (await inviteeName({ ...visit, submission: stored }));
  const answers = answersOf({ ...visit, submission }, await localisedVersion(visit, submission.version));
  const href = visit.formUrl(`/submissions/${id}/erase`, { back });
  return rowOf(
    chosen,
    invitee ? h('strong', invitee) : whoseName(whose),
    submission.submittedAt,
    !!mention,
    caution(mention),
    mention && stored && h('p', h('a.button', { href }, withUnseen('Erase only that…', `: ${mention}`))),
    h('details', { open: !whose && !invitee }, h('summary', 'Its answers'), ...answers),
  );
}

export async function rowsOf(
  visit: WorkspaceVisit,
  chosen: Chosen[],
  { search, back }: Origin,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [form, ofForm] of Map.groupBy(chosen, ({ owned }) => owned)) {
    const formUrl: FormVisit['formUrl'] = (path = '', query) =>
      visit.workspaceUrl(formPath(form.handle) + path, query);
    const read = await rereader(visit.services.store, form.id, search);
    for (const each of ofForm) {
      const row = await readRow({ ...visit, form, formUrl, isDisplaced: false }, each, read, back);
      if (row) rows.push(row);
    }
  }
  return rows;
}
