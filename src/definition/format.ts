/** The definition format as plain data, from which the Studio's builder makes its menus and controls. */
import type { Field, FieldType, Text } from '../engine/form.ts';
import { BUILT_IN_TYPES } from '../fields/custom/site-types.ts';
import type { CustomFieldType } from '../fields/custom/type.ts';
import type { ValueShape } from '../fields/traits.ts';
import { FIELD_TYPES, shapeOf } from '../fields/types.ts';
import { BUILT_IN_MESSAGES } from '../i18n/built-in-messages.ts';
import type { Setting } from '../syntax/readers/control.ts';
import type { Category, TypeCard } from '../syntax/readers/field-keys.ts';
import { settingsOf } from '../syntax/readers/keys.ts';
import { definitionOf, keysOf, typeKey } from './field.ts';
import { formSettings } from './form-keys.ts';
import { pageSettings } from './pages.ts';

export interface TypeFormat extends Pick<TypeCard, 'searchWords' | 'mark'> {
  /** As `type` is written. */
  type: string;
  name: string;
  description: string;
  category: Category;
  /** Other tools' names for it, by which a search finds it too. */
  synonyms?: string[];
  /** The `d` of a stroked path in a box of 24 by 24. */
  icon: string;
  /** Of a field that sets no keys. Absent where it takes no answer, or an expression decides it. */
  value?: ValueShape;
  /** The keys of a new question. The builder adds `type`, and gives it and its members a `key`. */
  starter: Record<string, unknown>;
  /** More cards that add a question of this type. */
  variants?: TypeCard[];
  /** What holds for keys that a field leaves out. */
  defaults: Record<string, unknown>;
  members?: 'shared' | 'repeated';
  /** Mail can be sent to its answer. */
  isMailAddress?: true;
  /** The server chooses one of its options, and nobody is asked. */
  isDrawn?: true;
  /** The built-in type that a site's own extends. */
  base?: string;
  settings: Setting[];
}

export interface Format {
  form: Setting[];
  page: Setting[];
  /** In the order in which authors are offered them. */
  types: TypeFormat[];
  /** The built-in messages, by language and name. */
  messages: Record<string, Record<string, string>>;
}

function describeType(type: FieldType): TypeFormat {
  const { description, card, variants, synonyms, members, defaults = {} } = definitionOf({ type })!;
  return {
    type,
    description,
    ...card,
    variants,
    synonyms,
    value: shapeOf({ type, ...defaults } as Field<Text>),
    defaults,
    members,
    isMailAddress: FIELD_TYPES[type].isMailAddress,
    isDrawn: defaults.isBalanced,
    settings: settingsOf({ type: typeKey, ...keysOf(type) }),
  };
}

/** `postal-code` and `postalCode` give `Postal code`. */
function inWords(name: string): string {
  const spaced = name.replace(/[-_]+|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

function describeOwnType(type: string, own: CustomFieldType<unknown>): TypeFormat {
  const base = describeType(own.extends);
  const { description, settings = {}, defaults = {} } = own;
  const added = Object.entries(settings).map(([name, hint]): Setting => ({
    name,
    label: inWords(name),
    hint,
    control: { kind: 'text' },
  }));
  const inherited = base.settings
    .filter(({ name }) => !Object.hasOwn(settings, name))
    .map((setting) =>
      Object.hasOwn(defaults, setting.name)
        ? { ...setting, isRequired: undefined, unset: undefined }
        : setting,
    );
  const starter = Object.entries(base.starter).filter(([name]) => !Object.hasOwn(defaults, name));
  return {
    ...base,
    type,
    name: own.name ?? inWords(type),
    description,
    category: 'This site',
    synonyms: undefined,
    variants: undefined,
    searchWords: undefined,
    starter: Object.fromEntries(starter),
    defaults: { ...base.defaults, ...defaults },
    base: own.extends,
    settings: [...inherited, ...added],
  };
}

export function describeFormat(types = BUILT_IN_TYPES): Format {
  return {
    form: formSettings,
    page: pageSettings,
    types: [
      ...(Object.keys(FIELD_TYPES) as FieldType[])
        .filter((type) => !types.custom.has(type))
        .map(describeType),
      ...[...types.custom].map(([name, own]) => describeOwnType(name, own)),
    ],
    messages: BUILT_IN_MESSAGES,
  };
}
