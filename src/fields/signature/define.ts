import { blankQuestionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';

// Neither a default nor a browser's autofill may sign.
const { autocomplete, ...keys } = blankQuestionKeys;

export const signature: DefinitionOf<'signature'> = {
  description: 'A signature, drawn or typed, which is stored as a picture.',
  card: {
    name: 'Signature',
    category: 'Files',
    icon: 'M3 16c3-1 6-6 6-9 0-2-3-2-3 1 0 4 1 8 3 8s2-4 4-4 1 4 3 4 3-2 5-2M3 20h18',
    starter: { label: 'Your signature', required: true },
  },
  synonyms: ['signaturepad', 'sign'],
  keys,
  defaults: { accept: ['image/png', 'image/jpeg', 'image/webp'], maxSize: 5_000_000 },
};
