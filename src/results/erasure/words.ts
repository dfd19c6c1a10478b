import { fieldsOf, flatten, isRepeat, type Field } from '../../engine/form.ts';
import type { Questionnaire } from '../../engine/localised-form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { counted } from '../../i18n/counted.ts';
import type { Erasure } from '../../store/erasure/log.ts';
import { shorten } from '../shorten.ts';

/** Nothing is piped into it, since that answer may be the one that went. */
function unpiped(label: string): string {
  return shorten(label.replace(PIPE, '…'));
}

/** A path as a person reads it: `“Name” in “Guest 2”`. A key stands for a question that the form does not have. */
export function pathWords(path: string, form?: Questionnaire): string {
  let fields: Field[] = form ? fieldsOf(form) : [];
  const steps = Array.from(path.matchAll(/([^.[\]]+)(?:\[(\d+)])?/g), ([, key, index]) => {
    const field = fields.find((each) => each.key === key);
    const repeat = field && isRepeat(field) ? field : undefined;
    fields = flatten(repeat?.fields ?? []);
    const label = `“${unpiped(field?.label || key!)}”`;
    if (index === undefined) return label;
    const number = Number(index) + 1;
    return repeat?.itemLabel ? `“${unpiped(repeat.itemLabel)} ${number}”` : `entry ${number} of ${label}`;
  });
  return steps.reverse().join(' in ');
}

/** What an entry of the log says was erased, to follow "erased". */
export function erasureWords(
  { kind, part, total = 1 }: Pick<Erasure, 'kind' | 'part'> & { total?: number },
  form?: Questionnaire,
): string {
  switch (kind) {
    case 'submission':
      return 'a submission';
    case 'partial':
      return 'an unfinished response';
    case 'invitation':
      return 'an invitation';
    case 'answer':
      return `the answer to ${pathWords(part!, form)}`;
    case 'instance':
      return pathWords(part!, form);
    case 'earlier':
      return `the earlier answers to ${pathWords(part!, form)}`;
    case 'note':
      return `note ${part}`;
    case 'expired':
      return `${counted(total, 'submission')} past the retention period`;
    case 'partials':
      return counted(total, 'unfinished response');
  }
}
