/** What `askwell erase` reads, and how it names what it erases whole. */
import { createInterface } from 'node:readline';
import { localise } from '../i18n/localise.ts';
import { SELECTORS } from '../results/erasure/plan.ts';
import { shorten } from '../results/shorten.ts';
import { whoseIs } from '../results/who.ts';
import type { Located } from '../store/erasure/wholes.ts';
import { getKey } from '../store/form-keys.ts';
import { handleIn } from '../store/forms/id.ts';
import type { Store } from '../store/store.ts';
import { getPartial } from '../store/studies/partials.ts';

export interface Asked {
  id: string;
  /** From a line of `askwell find`: why it may be someone else's, and the flags that erase only the match. */
  caution?: string;
  flags?: string;
}

const IDS_AT_ONCE = 1000;

/** So that nothing that a stranger typed can steer the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function quote(text: string): string {
  return printable(JSON.stringify(text));
}

/** As it may be pasted. */
export function idIn(text: string): string {
  return text.replace(/^[\s"'“‘]+|[\s"'”’,]+$/g, '').toLowerCase();
}

function parseLine(text: string): { id?: unknown; caution?: unknown; parts?: Record<string, unknown> } {
  try {
    return /^\s*{/.test(text) ? (JSON.parse(text) as object) : {};
  } catch {
    // A line that was cut short may have lost its caution, so its id does not count.
    return {};
  }
}

function askedIn(text: string): Asked {
  const { id, caution, parts } = parseLine(text);
  if (typeof id !== 'string') return { id: idIn(text) };
  if (typeof caution !== 'string') return { id: idIn(id) };
  const flags = SELECTORS.flatMap((selector) => {
    const names = parts?.[selector];
    return Array.isArray(names) && names.length > 0 ? `--${selector} '${names.join()}'` : [];
  });
  return { id: idIn(id), caution: printable(caution), flags: printable(flags.join(' ')) };
}

/** Reading is bounded, as a pipe may bring any number. An id that is named outright has no caution. */
export async function* batchesOf(given: string[]): AsyncGenerator<Asked[]> {
  const named = given.filter((each) => each !== '-').map(askedIn);
  const batch = new Map(named.map((asked) => [asked.id, asked]));
  for await (const line of given.includes('-') ? createInterface({ input: process.stdin }) : []) {
    const asked = askedIn(line);
    if (line.trim() && !batch.has(asked.id)) batch.set(asked.id, asked);
    if (batch.size < IDS_AT_ONCE) continue;
    yield [...batch.values()];
    batch.clear();
  }
  yield [...batch.values()];
}

export function nameOf({ kind, id, form }: Located): string {
  return `${kind} ${id} of ${handleIn(form)}`;
}

/** With whose it is and its time. Only for what stays: a script's log must not keep an erased name. */
export async function fullNameOf(store: Store, located: Located): Promise<string> {
  const { kind, id, form } = located;
  const told = (whose: string, at?: string): string =>
    `${nameOf(located)} (${[whose ? quote(whose) : 'no name given', at ?? []].flat().join(', ')})`;
  if (kind === 'invitation') {
    const key = await getKey(store.db, form, id);
    return told(shorten([...new Set([key?.label, key?.email])].filter(Boolean).join(' · ')), key?.createdAt);
  }
  const response = await (kind === 'partial'
    ? getPartial(store.db, form, id)
    : store.getSubmissionOf(form, id));
  const definition = response && (await store.getVersion(form, response.version));
  return told(definition ? whoseIs(response.answers, localise(definition)) : '', response?.submittedAt);
}
