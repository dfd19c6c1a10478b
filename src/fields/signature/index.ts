import { isRecord } from '../../engine/input.ts';
import { formatSize } from '../file/accept.ts';
import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    /** What the API takes as an uploaded picture. An author sets neither. */
    signature: { accept: string[]; maxSize: number; multiple?: never; max?: never };
  }
}

const SAMPLE_DRAWING =
  '120,330 230,120 200,90 180,330 260,250 300,240 300,320 380,230 400,320 480,220 500,320 600,250 760,270;150,380 700,340';

export const signature: TypeEntry<'signature'> = {
  folder: 'signature',
  define: () => import('./define.ts'),
  render: () => import('./render.ts'),
  answer: answers.signature,
  wording: ({ maxSize }, { locale }, [code]) =>
    code === 'maxSize' ? { limit: formatSize(maxSize, locale) } : {},
  otherRules: [['maxLength', answers.LONGEST_NAME]],
  // Its file is made only once the answers are judged, so an expression can name no part of it.
  value: () => ({ kind: 'file' }),
  // A typed name, or the id of an upload.
  sentSchema: () => ({ type: 'string' }),
  columns: () => [{ value: 'name' }, { value: 'id' }],
  summary: { tally: 'files' },
  excerpt: 'untelling',
  picture: {
    type: answers.MADE_TYPE,
    isStored(raw) {
      const answer = answers.readSignature(raw);
      return isRecord(answer) && answer.id !== undefined;
    },
    make: async (answer) => (await import('./picture.ts')).pictureOf(answer),
    sample: { drawing: SAMPLE_DRAWING },
  },
  sample: ({ field }, { fileFor }) => fileFor(field),
  page: () => ({
    part: 'pad',
    hasScript: true,
    hasStyle: true,
    feature: 'signatures',
    messages: ['signed'],
  }),
};
