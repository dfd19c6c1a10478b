import type { TypeEntry, ValueShape } from '../traits.ts';
import { formatSize } from './accept.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    file: {
      /** Lower-case extensions with their dot, and media types such as `image/*`. */
      accept?: string[];
      /** Bytes in one file. */
      maxSize: number;
      /** With it, `max` is set too, as the number of files. */
      multiple?: true;
      max?: number;
    };
  }
}

const files = { folder: 'file', define: () => import('./define.ts'), render: () => import('./render.ts') };

const ONE_FILE: ValueShape = {
  kind: 'file',
  parts: { name: { kind: 'text' }, type: { kind: 'text' }, size: { kind: 'number' } },
};

export const file: TypeEntry<'file'> = {
  ...files,
  answer: answers.file,
  wording: ({ maxSize }, { locale }, [code]) =>
    code === 'maxSize' ? { limit: formatSize(maxSize, locale) } : {},
  value: ({ multiple }) => (multiple ? { kind: 'list', item: ONE_FILE } : ONE_FILE),
  // A sender names a file by the id of its upload.
  sentSchema: ({ multiple, max }) =>
    multiple ? { type: 'array', items: { type: 'string' }, maxItems: max } : { type: 'string' },
  columns: () => [{ value: 'name' }, { value: 'id' }],
  summary: { tally: 'files' },
  sample: ({ field }, { fileFor }) => (field.multiple ? [fileFor(field)] : fileFor(field)),
  isRarelyAnswered: true,
  page: () => ({
    feature: 'files',
    style: 'extras',
    messages: ['uploading', 'uploadFailed', 'cancel', 'uploadCancelled', 'uploadStalled', 'file.max'],
  }),
};
