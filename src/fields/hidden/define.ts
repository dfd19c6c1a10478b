import { questionKeys, uniqueKey, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { words } from '../../syntax/readers/author-text.ts';
import { flag } from '../../syntax/readers/values.ts';

const { key, when, locked, messages } = questionKeys;

export const hidden: DefinitionOf<'hidden'> = {
  description: "Text that is not shown, from the link's query or `default`.",
  card: {
    name: 'Hidden value',
    description: 'Stores a value from the link, such as where someone came from.',
    category: 'Advanced',
    icon: 'M3 12c2-4 5-6 9-6s7 2 9 6c-2 4-5 6-9 6s-7-2-9-6zM4 4l16 16',
    starter: { label: 'Source' },
  },
  keys: {
    key: {
      ...key,
      label: 'Name in the link',
      hint: 'A link that ends in ?name=value stores that value.',
      isAdvanced: undefined,
    },
    label: {
      value: words,
      description: 'Describes the value to owners and agents.',
      label: 'Label',
      hint: 'Only you see it.',
    },
    required: {
      value: flag,
      description: 'Whether a link without this value is turned away.',
      label: 'Required',
      hint: 'Someone whose link lacks the value is told so, and cannot answer.',
    },
    when,
    default: {
      ...questionKeys.default,
      label: 'Value if the link has none',
      hint: '',
      isAdvanced: undefined,
    },
    locked,
    unique: uniqueKey,
    messages,
  },
  defaults: { label: '' },
};
