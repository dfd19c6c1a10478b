import { questionKeys, type DefinitionOf } from '../../syntax/readers/field-keys.ts';
import { words } from '../../syntax/readers/author-text.ts';

const { key, when, locked, messages } = questionKeys;

export const hidden: DefinitionOf<'hidden'> = {
  description: "Text that is not shown, from the link's query or `default`.",
  keys: {
    key,
    label: { value: words, description: 'Describes the value to owners and agents.' },
    when,
    default: questionKeys.default,
    locked,
    messages,
  },
  defaults: { label: '' },
};
