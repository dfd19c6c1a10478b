/** Each place in a form where a person can be named. A source goes on from a position that it gave. */
import type { Submission } from '../../engine/submission.ts';
import type { FormId } from '../../store/forms/id.ts';
import { listInvitations } from '../../store/invitations/invitees.ts';
import { invitedPeople, type InvitedPerson } from '../../store/invitations/people.ts';
import type { Store } from '../../store/store.ts';
import { listPartials } from '../../store/studies/partials.ts';
import { replacedIn, replacedInForm } from '../../store/submissions/earlier-answers.ts';
import { notesOf } from '../../store/submissions/notes.ts';
import { scanSubmissions } from '../scan.ts';
import type { Hit, Search, Searchable } from './search.ts';

export interface Finding extends Partial<Pick<Submission, 'status' | 'outcome'>> {
  kind: 'submission' | 'partial' | 'invitation';
  id: string;
  /** When it was sent, last turned a page, or was made. */
  at: string;
  hits: Hit[];
  /** An invitation has none. */
  response?: Pick<Submission, 'version' | 'answers'>;
}

export interface Quest {
  store: Store;
  form: FormId;
  text: string;
  search: Search;
  signal?: AbortSignal;
}

/** It yields nothing now and then, so that its reader can stop it while there is no match. */
export type Source = (
  quest: Quest,
  after?: string,
) => AsyncGenerator<[finding: Finding, position: string | number] | undefined>;

/** Each may be as large as a submission. */
const PARTIALS_AT_ONCE = 20;

function submissionFound(submission: Submission, hits: Hit[]): Finding {
  const { id, submittedAt: at, status, outcome } = submission;
  return { kind: 'submission', id, at, status, outcome, hits, response: submission };
}

async function withNotes({ store }: Quest, submission: Submission): Promise<Searchable> {
  return { ...submission, notes: (await notesOf(store.reports, [submission.id])).get(submission.id) ?? [] };
}

/** With those in what its edits replaced. Edits have no limit, so one hit stands for all at its place with its terms. */
async function allHits({ store, search }: Quest, row: Searchable, isEdited: boolean): Promise<Hit[]> {
  const hits = search.hits(row);
  if (!isEdited) return hits;
  const nameOf = ({ path, terms }: Hit): string => JSON.stringify([path, terms]);
  const known = new Set(hits.map(nameOf));
  for await (const batch of replacedIn(store.reports, row.id)) {
    for (const hit of batch.flatMap((replaced) => search.hits({ ...replaced, notes: [] }))) {
      if (!known.has(nameOf(hit))) hits.push({ ...hit, isEarlier: true });
      known.add(nameOf(hit));
    }
  }
  return hits;
}

/** In its answers, its notes and what its edits replaced. */
export async function hitsOfSubmission(quest: Quest, submission: Submission): Promise<Hit[]> {
  return allHits(quest, await withNotes(quest, submission), !!submission.updatedAt);
}

export const submissions: Source = async function* (quest, after) {
  const { store, form, text, signal } = quest;
  const filter = { search: text, status: 'all', outcome: 'all' } as const;
  const scan = { order: 'newest', cursor: after ? Number(after) : undefined, signal } as const;
  for await (const batch of scanSubmissions(store.reports, form, filter, scan)) {
    const ids = batch.map(({ submission }) => submission.id);
    const notes = await notesOf(store.reports, ids);
    for (const { seq, submission } of batch) {
      const row = { ...submission, notes: notes.get(submission.id) ?? [] };
      yield [submissionFound(submission, await allHits(quest, row, !!submission.updatedAt)), seq];
    }
  }
};

/** Those that match only with what their edits replaced. */
export const editedSubmissions: Source = async function* (quest, after) {
  const { store, form, search } = quest;
  let examined: string | undefined;
  for await (const batch of replacedInForm(store.reports, form, after)) {
    yield undefined;
    for (const { id, version, answers } of batch) {
      if (id === examined || search.hits({ id, version, answers, notes: [] }).length === 0) continue;
      examined = id;
      const submission = await store.getSubmissionOf(form, id);
      const row = submission && (await withNotes(quest, submission));
      if (!row || search.matches(row)) continue;
      const hits = await allHits(quest, row, true);
      if (search.isMetBy(hits)) yield [submissionFound(submission, hits), id];
    }
  }
};

export const partials: Source = async function* ({ store, form, search }, position) {
  for (let after = position ? Number(position) : undefined; ;) {
    const batch = await listPartials(store.reports, form, { after, limit: PARTIALS_AT_ONCE });
    yield undefined;
    for (const partial of batch) {
      const row = { ...partial, notes: [] };
      if (!search.matches(row)) continue;
      yield [
        { kind: 'partial', id: row.id, at: row.submittedAt, hits: search.hits(row), response: row },
        row.seq,
      ];
    }
    if (batch.length < PARTIALS_AT_ONCE) return;
    after = batch.at(-1)!.seq;
  }
};

/** No field's key has a space. */
const ABOUT_INVITATION = { name: 'Invited name', address: 'Invited address' };

function invitationHits(search: Search, { id, label, email, values }: InvitedPerson): Hit[] | undefined {
  const answers = { [ABOUT_INVITATION.name]: label, [ABOUT_INVITATION.address]: email, ...values };
  const row = { id, version: '', answers, notes: [] };
  if (!search.matches(row)) return undefined;
  return search.hits(row).map((hit) => (hit.in === 'id' ? hit : { ...hit, in: 'invitation', path: [] }));
}

export const invitations: Source = async function* ({ store, form, search }, after) {
  for await (const batch of invitedPeople(store.reports, form, after)) {
    yield undefined;
    for (const person of batch) {
      const hits = invitationHits(search, person);
      if (hits) yield [{ kind: 'invitation', id: person.id, at: person.createdAt, hits }, person.id];
    }
  }
};

/** Those that only their invitation names. An anonymous response is never tied to one. */
export const namedSubmissions: Source = async function* (quest, after) {
  const { store, form, search } = quest;
  for await (const found of invitations(quest, after)) {
    yield undefined;
    if (!found) continue;
    const [{ id, hits }, position] = found;
    const [{ submissionId } = {}] = await listInvitations(store.reports, form, [id]);
    const submission = submissionId && (await store.getSubmissionOf(form, submissionId));
    if (!submission) continue;
    const own = await hitsOfSubmission(quest, submission);
    if (!search.isMetBy(own)) yield [submissionFound(submission, [...hits, ...own]), position];
  }
};
