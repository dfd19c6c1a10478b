/** Whether a match is of the person who answered, or of someone whom their response only mentions. */
import { fieldsOf, type Field } from '../../engine/form.ts';
import type { Answers } from '../../engine/submission.ts';
import { isFileField } from '../../fields/file/accept.ts';
import { traitsOf } from '../../fields/types.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { answerPathOf } from '../search/excerpts.ts';
import type { Hit, Search } from '../search/search.ts';
import { whoIn, whoseIs } from '../who.ts';
import type { Part } from './parts.ts';
import { erasureWords } from './words.ts';

export type MatchedPart = Pick<Part, 'kind' | 'part'>;

export interface Reading {
  /** The name and the address that it gives, if any. */
  whose?: string;
  /** What to erase for the match to go, and the rest to stay. */
  parts: MatchedPart[];
  /** Where the match is, if that suggests that the response is someone else's. */
  mention?: string;
}

const PARTS_NAMED = 3;

/** A hit in an instance stands for the whole of it, as a guest's diet is theirs too. */
function partOf(hit: Hit, calculated: Field[]): MatchedPart | undefined {
  if (hit.note) return { kind: 'note', part: String(hit.note) };
  const path = answerPathOf(hit);
  if (!path) return undefined;
  if (hit.isEarlier) return { kind: 'earlier', part: path };
  const end = path.lastIndexOf(']') + 1;
  if (end > 0) return { kind: 'instance', part: path.slice(0, end) };
  // That goes with the answers that it reads.
  return calculated.some(({ key }) => key === path) ? undefined : { kind: 'answer', part: path };
}

/** Those that hold the most terms, and any that holds a term which they lack. So a shared surname picks no relative. */
function bestParts(hits: Hit[], calculated: Field[]): MatchedPart[] {
  const groups = Map.groupBy(hits, (hit) => JSON.stringify(partOf(hit, calculated)));
  const parts = [...groups.values()].flatMap((group) => {
    const part = partOf(group[0]!, calculated);
    return part ? { part, terms: new Set(group.flatMap(({ terms }) => terms)) } : [];
  });
  const most = Math.max(...parts.map(({ terms }) => terms.size));
  const covered = new Set(parts.flatMap(({ terms }) => (terms.size === most ? [...terms] : [])));
  return parts.flatMap(({ part, terms }) => (terms.size === most || !terms.isSubsetOf(covered) ? part : []));
}

export function readMatch(
  search: Search,
  hits: Hit[],
  answers: Answers,
  localised: FullLocalisedForm,
): Reading {
  const { form } = localised;
  const whose = whoseIs(answers, localised) || undefined;
  const { name, address } = whoIn(form);
  const fields = fieldsOf(form);

  function isOwn({ in: place, path, isEarlier }: Hit): boolean {
    if (place === 'note' || path.some((step) => typeof step === 'number')) return false;
    if (place !== 'answer') return true;
    const field = fields.find(({ key }) => key === path[0]);
    // It may only repeat the names of the guests.
    if (field?.value) return false;
    if (!whose) return true;
    if (isEarlier) return false;
    if (!field || field === address || name.includes(field)) return true;
    // Free text and a file's name can tell of anybody, but a phone number or a choice is the sender's.
    return traitsOf(field).excerpt !== 'telling' && !isFileField(field);
  }

  const calculated = fields.filter(({ value }) => value);
  const own = hits.filter(isOwn);
  const best = bestParts(hits, calculated);
  if (search.isMetBy(own) || !search.isMetBy(hits)) {
    const more = bestParts(own, calculated).filter(
      ({ kind, part }) => !best.some((each) => each.kind === kind && each.part === part),
    );
    return { whose, parts: [...more, ...best] };
  }
  const parts = bestParts(
    hits.filter((hit) => !isOwn(hit)),
    calculated,
  );
  const named = parts.slice(0, PARTS_NAMED).map((part) => erasureWords(part, form));
  if (parts.length > PARTS_NAMED) named.push(`${parts.length - PARTS_NAMED} more`);
  return { whose, parts, mention: new Intl.ListFormat('en-GB').format(named) || undefined };
}

export function cautionWords(mention: string): string {
  return `This may be someone else’s: the match is in ${mention}.`;
}
