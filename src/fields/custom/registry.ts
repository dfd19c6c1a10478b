import type { AnswerTypes } from '../../engine/answer-type.ts';
import { ANSWER_TYPES } from '../types.ts';
import { BASES, customised, type CustomFieldType } from './type.ts';

interface Installed {
  types: Map<string, CustomFieldType<unknown>>;
  /** One module that holds them all, for the built server. */
  code?: string;
  /** Each type's file, for a page's script. */
  paths: Map<string, string>;
}

const INSTALLED: unique symbol = Symbol.for('askwell.fieldTypes');

/** One a process: Astro's bundles hold copies of this module. */
export const customTypes: Installed = ((globalThis as { [INSTALLED]?: Installed })[INSTALLED] ??= {
  types: new Map(),
  paths: new Map(),
});

/** The built-in types, and the site's own. */
export const SITE_ANSWER_TYPES: AnswerTypes = { ...ANSWER_TYPES };

function faultOf(name: string, type: Partial<CustomFieldType<unknown>> | undefined): string | undefined {
  if (!/^[a-z][a-z\d-]*$/.test(name)) return 'must be named in lower-case letters, digits and hyphens';
  if (name in ANSWER_TYPES) return 'has the name of a built-in type';
  if (!BASES.some((base) => base === type?.extends))
    return `must export an object whose "extends" is one of ${BASES.join(', ')}`;
  return typeof type?.description === 'string' ? undefined : 'needs a "description"';
}

/** Makes the site's own types known to the reader, the engine and the renderer of this process. */
export async function installFieldTypes(code: string | undefined): Promise<void> {
  const loaded =
    code &&
    ((await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(code)}`)) as {
      default: object;
    });
  const types = new Map(Object.entries(loaded ? loaded.default : {}) as [string, CustomFieldType<unknown>][]);
  for (const [name, type] of types) {
    const fault = faultOf(name, type);
    if (fault) throw new Error(`The field type "${name}" ${fault}.`);
  }
  for (const name of customTypes.types.keys()) Reflect.deleteProperty(SITE_ANSWER_TYPES, name);
  for (const [name, type] of types) SITE_ANSWER_TYPES[name] = customised(ANSWER_TYPES[type.extends]!, type);
  Object.assign(customTypes, { types, code });
}
