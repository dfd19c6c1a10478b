import type { AnswerTypes } from '../../engine/answer-type.ts';
import { ANSWER_TYPES } from '../types.ts';
import { BASES, customised, type CustomFieldType } from './type.ts';

/** The field types of one site. Its catalogue holds them, and a command loads its own. */
export interface SiteTypes {
  /** The site's own, by name. */
  custom: ReadonlyMap<string, CustomFieldType<unknown>>;
  /** Those and the built-in ones, for an `Engine`. */
  answers: AnswerTypes;
  /** One module that holds them all, for the built server and for another thread. */
  code?: string;
}

export const BUILT_IN_TYPES: SiteTypes = { custom: new Map(), answers: ANSWER_TYPES };

/** A site may have had a type of this name before Askwell did, and then it keeps it. */
const LATER_TYPES = ['assign', 'signature', 'location'];

function faultOf(name: string, type: Partial<CustomFieldType<unknown>> | undefined): string | undefined {
  if (!/^[a-z][a-z\d-]*$/.test(name)) return 'must be named in lower-case letters, digits and hyphens';
  if (name in ANSWER_TYPES && !LATER_TYPES.includes(name)) return 'has the name of a built-in type';
  if (!BASES.some((base) => base === type?.extends))
    return `must export an object whose "extends" is one of ${BASES.join(', ')}`;
  return typeof type?.description === 'string' ? undefined : 'needs a "description"';
}

/** `code` is one module, whose default export has the site's own types by name. */
export async function importSiteTypes(code: string | undefined): Promise<SiteTypes> {
  if (!code) return BUILT_IN_TYPES;
  const url = `data:text/javascript,${encodeURIComponent(code)}`;
  const loaded = (await import(/* @vite-ignore */ url)) as {
    default: Record<string, CustomFieldType<unknown>>;
  };
  const custom = new Map(Object.entries(loaded.default));
  const answers = { ...ANSWER_TYPES };
  for (const [name, type] of custom) {
    const fault = faultOf(name, type);
    if (fault) throw new Error(`The field type "${name}" ${fault}.`);
    answers[`+${name}`] = customised(ANSWER_TYPES[type.extends]!, type);
  }
  return { custom, answers, code };
}
