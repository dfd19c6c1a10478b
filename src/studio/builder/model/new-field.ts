import type { TypeFormat } from '../../../definition/format.ts';
import { isMap, listOf, type Entries } from '../values.ts';
import { settingOf, typeOf } from './types.ts';

function keyed(types: TypeFormat[], field: Entries, makeKey: (label: string) => string): Entries {
  const needsKey = settingOf(typeOf(types, field), 'key')?.isRequired;
  const key = needsKey && { key: makeKey(typeof field.label === 'string' ? field.label : '') };
  const members = listOf(field.fields).filter(isMap);
  const fields = members.length > 0 && { fields: members.map((member) => keyed(types, member, makeKey)) };
  return { ...key, ...field, ...fields };
}

export function newField(types: TypeFormat[], type: TypeFormat, makeKey: (label: string) => string): Entries {
  return keyed(types, { type: type.type, ...type.starter }, makeKey);
}
