/** What a row has in both views. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Submission } from '../../engine/submission.ts';
import type { FormVisit } from '../route.ts';
import { anchorOf, submissionUrl } from './place.ts';

export function rowTick(visit: FormVisit, { id }: Submission, index: number): Element | null {
  if (visit.role !== 'owner') return null;
  const checked = visit.body.getAll('id').includes(id);
  const ariaLabel = `Select submission ${index + 1}`;
  return h('input', { type: 'checkbox', name: 'id', value: id, checked, ariaLabel });
}

export function rowLink(visit: FormVisit, { id }: Submission, index: number, content: Child): Element {
  const name = h('span.unseen', `Submission ${index + 1}, `);
  return h('a.open', { href: submissionUrl(visit, id), id: anchorOf(id) }, name, content);
}
