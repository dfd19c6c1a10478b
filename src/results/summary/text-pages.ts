/** All the texts of one question, a page at a time. */
import type { OwnedForm } from '../../catalogue/owned-forms.ts';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { localise } from '../../i18n/localise.ts';
import type { Store } from '../../store/store.ts';
import { isAnswered } from '../blocks/block.ts';
import { valueAt } from '../blocks/column.ts';
import type { BlockScan } from '../blocks/scan.ts';
import type { Filter } from '../filter.ts';
import type { TextAnswer } from './figures.ts';
import { findName, labelOf, lineagesNamed, lineagesOf, nameSome, type Lineage } from './lineages.ts';
import { Passes, versionsOf } from './passes.ts';
import { canListAnswers } from './tallies.ts';
import { clip } from './tally.ts';
import { readTexts } from './text-answers.ts';

export interface TextsWanted extends Pick<BlockScan, 'signal' | 'onProgress'> {
  question: string;
  /** The key of the answer to give beside each. Without it, each gets its score. */
  beside?: string;
  cursor?: string;
  /** In submissions. One with a repeat can have several texts. */
  limit?: number;
}

export interface TextPage {
  key: string;
  label: string;
  /** Whole, the last to arrive first. */
  texts: TextAnswer[];
  /** The submissions that answer it, and how many of those are on earlier pages. */
  total: number;
  before: number;
  nextCursor?: string;
  previousCursor?: string;
}

const DEFAULT_LIMIT = 50;

/** Those with one answer for each text: at the top level, or in a repeat that the question is in. */
function besideLineages(lineages: Lineage[], question: string): Lineage[] {
  return lineages.filter(
    ({ key, field, summary }) =>
      key !== question &&
      !field.rows &&
      summary.tally !== 'files' &&
      question.startsWith(key.slice(0, key.lastIndexOf('.') + 1)),
  );
}

/** For a menu. */
export function besideChoices(definition: Definition, question: string): { key: string; label: string }[] {
  const lineages = besideLineages(lineagesOf([localise(definition).form]), question);
  return lineages.map(({ key, field }) => ({ key, label: labelOf(field, key) }));
}

function besideKey(typed: string, lineages: Lineage[], question: string): string {
  const keys = besideLineages(lineages, question).map(({ key }) => key);
  const key = findName(typed, keys);
  if (key) return key;
  const advice =
    keys.length > 0 ? `Use one of ${nameSome(keys)}.` : 'The form has no other question that can.';
  throw new Refusal(400, `“${clip(typed)}” cannot be shown beside “${question}”. ${advice}`);
}

function readCursor(cursor: string | undefined): number {
  if (!cursor) return Infinity;
  if (/^older-\d{1,15}$/.test(cursor)) return Number(cursor.slice('older-'.length));
  throw new Refusal(400, 'The cursor is not one that a page of texts gave. Start again without it.');
}

/** Of the submissions that a summary with this filter counts. Those that arrive meanwhile do not shift the next page. */
export async function listTexts(
  store: Store,
  form: OwnedForm,
  filter: Filter,
  wanted: TextsWanted,
): Promise<TextPage> {
  const { question, cursor, limit = DEFAULT_LIMIT, signal, onProgress } = wanted;
  const versions = await versionsOf(store, form);
  const all = lineagesOf([...versions.values()].map(({ localised }) => localised.form));
  const lineages = lineagesNamed(question, all).filter(canListAnswers);
  if (!lineages[0])
    throw new Refusal(400, `The answers to “${question}” are not text. The summary has its figures.`);
  const { key, field } = lineages[0];
  const beside = wanted.beside ? besideKey(wanted.beside, all, key) : undefined;
  const asking = new Set(lineages.flatMap(({ fields }) => [...fields.keys()]));
  const below = readCursor(cursor);

  const passes = new Passes(store, form, filter, { signal, onProgress });
  let [total, before] = [0, 0];
  let page: number[] = [];
  // The page before this one ends just below the first row that it has no room for.
  let previous = 0;
  for await (const { block, counted } of passes.scan({ codes: [key] }, [0, 1])) {
    const column = block.question(key);
    for (const row of counted) {
      if (!isAnswered(column, row) || !asking.has(valueAt(block.facts.version, row))) continue;
      const seq = block.seqOf(row);
      total += 1;
      if (seq < below) page.push(seq);
      else if (before++ < limit) previous = seq + 1;
    }
    page = page.slice(-limit);
  }
  const texts: TextAnswer[] = [];
  for await (const { textsOf } of readTexts(passes, versions, page.toReversed()))
    texts.push(...textsOf(key, beside));
  return {
    key,
    label: labelOf(field, key),
    texts,
    total,
    before,
    ...(before + page.length < total && { nextCursor: `older-${page[0]}` }),
    ...(before > 0 && { previousCursor: `older-${previous}` }),
  };
}
