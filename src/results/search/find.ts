/** One search through many forms, for everything that names a person. */
import type { Submission } from '../../engine/submission.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { openSaves } from '../../store/coming-back/open-saves.ts';
import type { FormId } from '../../store/forms/id.ts';
import type { Store } from '../../store/store.ts';
import { cautionWords, readMatch, type Reading } from '../erasure/mentions.ts';
import { selectionOf } from '../erasure/plan.ts';
import { stopIfCancelled } from '../interruptions.ts';
import { describeHit, fieldOf, tellingHits } from './excerpts.ts';
import { searchIn } from './explain.ts';
import * as sources from './sources.ts';
import type { Finding, Quest, Source } from './sources.ts';
import { parseTerms } from './terms.ts';

export interface FormToSearch {
  id: FormId;
  handle: string;
}

export interface Found<Form> extends Finding, Reading {
  form: Form;
  /** Leads to those after it. */
  cursor: string;
}

export interface FindOptions {
  /** What the reader may see. */
  kinds: readonly Finding['kind'][];
  cursor?: string;
  signal?: AbortSignal;
  /** In forms. */
  onProgress?: (done: number, total: number) => void;
}

export const EVERY_KIND = ['submission', 'partial', 'invitation'] as const;

/** In the order of the results, each with the kinds that it tells of, and the shape of its positions. */
const SOURCES: [name: string, source: Source, kinds: Finding['kind'][], position: RegExp][] = [
  ['submissions', sources.submissions, ['submission'], /^\d{1,15}$/],
  ['edited', sources.editedSubmissions, ['submission'], /^[\w-]+$/],
  ['named', sources.namedSubmissions, ['submission', 'invitation'], /^[\w-]+$/],
  ['partials', sources.partials, ['partial'], /^\d{1,15}$/],
  ['invitations', sources.invitations, ['invitation'], /^[\w-]+$/],
];

const LONGEST = 500;
const HITS_DESCRIBED = 5;

/** A search for nothing would find everyone. */
export function parseSought(typed: string): string {
  const text = typed.trim();
  if (text.length > LONGEST) throw new Refusal(400, `A search can have ${LONGEST} characters at most.`);
  if (parseTerms(text).length === 0)
    throw new Refusal(400, 'Give something to look for, such as a name or a mail address.');
  return text;
}

function readCursor(
  forms: FormToSearch[],
  cursor?: string,
): { form: number; source: number; after?: string } {
  if (!cursor) return { form: 0, source: 0 };
  const [name, after = '', ...handle] = cursor.split('.');
  const form = forms.findIndex((each) => each.handle === handle.join('.'));
  const source = SOURCES.findIndex((each) => each[0] === name && each[3].test(after));
  if (form < 0 || source < 0)
    throw new Refusal(400, 'The cursor is not one that this search gave. Start again without it.');
  return { form, source, after };
}

/** It reads each of the form's versions once. */
function matchReader({
  store,
  form,
  search,
}: Quest): (found: Pick<Finding, 'hits' | 'response'>) => Promise<Reading> {
  const versions = new Map<string, FullLocalisedForm | undefined>();
  return async ({ hits, response }) => {
    if (!response) return { parts: [] };
    if (!versions.has(response.version)) {
      const definition = await store.getVersion(form, response.version);
      versions.set(response.version, definition && localise(definition));
    }
    const localised = versions.get(response.version);
    return localised ? readMatch(search, hits, response.answers, localised) : { parts: [] };
  };
}

/** Reads the form's responses as a search for `text` would read them now. A partial has no status. */
export async function rereader(
  store: Store,
  form: FormId,
  text = '',
): Promise<(response: Submission | Omit<Submission, 'status' | 'outcome'>) => Promise<Reading>> {
  const quest = { store, form, text, search: await searchIn(store.reports, form, text.slice(0, LONGEST)) };
  const read = matchReader(quest);
  return async (response) => {
    const hits =
      'status' in response
        ? await sources.hitsOfSubmission(quest, response)
        : quest.search.hits({ ...response, notes: [] });
    return read({ hits, response });
  };
}

/** Form by form: submissions of every status and outcome, then partials, then invitations. */
export async function* findEverywhere<Form extends FormToSearch>(
  store: Store,
  forms: Form[],
  typed: string,
  { kinds, cursor, signal, onProgress }: FindOptions,
): AsyncGenerator<Found<Form>> {
  const text = parseSought(typed);
  const start = readCursor(forms, cursor);
  for (const [done, form] of forms.entries().drop(start.form)) {
    onProgress?.(done, forms.length);
    const quest = {
      store,
      form: form.id,
      text,
      search: await searchIn(store.reports, form.id, text),
      signal,
    };
    const read = matchReader(quest);
    const isResumed = done === start.form;
    for (const [index, [name, source, needed]] of SOURCES.entries().drop(isResumed ? start.source : 0)) {
      if (!needed.every((kind) => kinds.includes(kind))) continue;
      for await (const found of source(
        quest,
        isResumed && index === start.source ? start.after : undefined,
      )) {
        stopIfCancelled(signal);
        if (!found) continue;
        const [finding, position] = found;
        yield { ...finding, ...(await read(finding)), form, cursor: `${name}.${position}.${form.handle}` };
      }
    }
  }
}

/** A hit holds its whole text, so each finding is turned into what is shown of it as it comes. */
export async function pageOf<Form, Shown>(
  findings: AsyncIterable<Found<Form>>,
  limit: number,
  show: (found: Found<Form>) => Shown,
): Promise<{ shown: Shown[]; nextCursor?: string }> {
  const shown: Shown[] = [];
  let last: string | undefined;
  for await (const found of findings) {
    if (shown.length === limit) return { shown, nextCursor: last };
    shown.push(show(found));
    last = found.cursor;
  }
  return { shown };
}

/** For the command and the tool. */
export function describeFound(found: Found<FormToSearch>): object {
  const { form, id, kind, whose, mention, at, status, outcome, hits } = found;
  const fields = [...new Set(hits.flatMap((hit) => fieldOf(hit) ?? []))];
  const matched = tellingHits(hits).slice(0, HITS_DESCRIBED).map(describeHit);
  const caution = mention && cautionWords(mention);
  const parts = kind === 'submission' ? selectionOf(found.parts) : undefined;
  return { form: form.handle, id, fields, kind, whose, caution, at, status, outcome, parts, matched };
}

/** What no search can read, so that nobody takes a result for the whole truth. */
export async function unsearchedIn({ reports }: Store, forms: FormToSearch[]): Promise<string | undefined> {
  const byForm = await openSaves(reports);
  const saves = forms.flatMap(({ id }) => byForm.get(id) ?? []);
  if (saves.length === 0) return undefined;
  const total = saves.reduce((sum, each) => sum + each.total, 0);
  const last = saves
    .map(({ lastExpiry }) => lastExpiry)
    .sort()
    .at(-1)!;
  return (
    `Not searched: ${counted(total, 'response')} saved with “Finish later”. Those answers are encrypted, and only ` +
    `the person’s own link opens them. They are erased when it expires, by ${last.slice(0, 10)} unless saved again.`
  );
}
