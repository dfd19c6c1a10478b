import { counted } from '../../i18n/counted.ts';
import type { Erasure } from '../../store/erasure/log.ts';

/** What an entry of the log says was erased, to follow "erased". */
export function erasureWords({
  kind,
  part,
  total = 1,
}: Pick<Erasure, 'kind' | 'part'> & { total?: number }): string {
  switch (kind) {
    case 'submission':
      return 'a submission';
    case 'partial':
      return 'an unfinished response';
    case 'invitation':
      return 'an invitation';
    case 'answer':
      return `the answer ${part}`;
    case 'instance':
      return `the entry ${part}`;
    case 'earlier':
      return `the earlier answers to ${part}`;
    case 'note':
      return `note ${part}`;
    case 'expired':
      return `${counted(total, 'submission')} past the retention period`;
    case 'partials':
      return counted(total, 'unfinished response');
  }
}
