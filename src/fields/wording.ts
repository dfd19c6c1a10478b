/**
 * Fits an error's message to its field: the plural form, the bound as the locale writes it, and an example that would
 * pass. All of that is known before anyone answers, so a page gets the result and none of this code.
 */
import { brokenKeywordRule, faultFor, templateOf, type BrokenRule, type Fault } from '../engine/faults.ts';
import type { Field, Page } from '../engine/form.ts';
import { fillIn, type LocalisedForm, type Messages } from '../engine/localised-form.ts';
import { fillCounted } from '../engine/plurals.ts';
import { isReworded } from '../i18n/built-in-messages.ts';
import { withoutPlurals } from '../i18n/slots.ts';
import { traitsOf } from './types.ts';

const BOUND_KEYS = ['min', 'max', 'step', 'minLength', 'maxLength', 'maxSize'] as const;
const BOUND_KEYWORDS = ['minimum', 'maximum', 'minItems', 'maxItems', 'minLength', 'maxLength'] as const;

function fit(localised: LocalisedForm, field: Field, rule: BrokenRule): string {
  const [code, limit, variant] = rule;
  const { locale, messages } = localised;
  const { name = variant, ...slots } = traitsOf(field).wording?.(field, localised, rule) ?? {};
  const general = Object.hasOwn(messages, `${field.type}.${code}`) ? `${field.type}.${code}` : code;
  // An author's general words come before more exact ones that are built in.
  const isExact = name && (isReworded(localised, name) || !isReworded(localised, general));
  const template = field.messages?.[code] ?? messages[isExact ? name : general] ?? code;
  // A limit in words is an author's text, and is filled in with the label.
  const quoted = slots.limit ?? (typeof limit === 'number' ? limit : undefined);
  return fillCounted(template, { ...slots, limit: quoted }, locale);
}

const fitted = new WeakMap<Field, Map<string, string>>();

/** The message for a broken rule, with `{label}` still open. */
export function fittedTemplate(localised: LocalisedForm, field: Field, rule: BrokenRule): string {
  const [code, limit, variant] = rule;
  const name = [localised.locale, code, typeof limit === 'number' && limit, variant].join();
  const known = fitted.get(field) ?? new Map<string, string>();
  if (!known.has(name)) fitted.set(field, known.set(name, fit(localised, field, rule)));
  return known.get(name)!;
}

/** For a fault that the server finds outside the judge. */
export function fittedFault(localised: LocalisedForm, field: Field, path: string, rule: BrokenRule): Fault {
  return faultFor(localised, field, path, rule, fittedTemplate(localised, field, rule));
}

/** The rules whose messages depend on the field. */
function foreseenRules(field: Field): BrokenRule[] {
  const { answer, otherRules } = traitsOf(field);
  if (!answer) return [];
  const schema = answer.schema(field);
  const bounds = field as Partial<Record<(typeof BOUND_KEYS)[number], number | string>>;
  const rules: BrokenRule[] = [
    ['invalid'],
    ...(otherRules ?? []),
    ...BOUND_KEYS.flatMap((key): BrokenRule[] => (bounds[key] === undefined ? [] : [[key, bounds[key]]])),
    ...BOUND_KEYWORDS.flatMap((key) =>
      schema[key] === undefined ? [] : [brokenKeywordRule(field, schema, key)],
    ),
  ];
  return [...new Map(rules.map((rule) => [rule[2] ?? rule[0], rule])).values()];
}

/**
 * The pages and messages with which `templateOf` alone gives what the server says. The first field of a type sets that
 * type's message, and a later one has its own only where that differs.
 */
export function withFittedMessages(
  localised: LocalisedForm,
  pages: Page[],
  sent: Messages,
): { pages: Page[]; messages: Messages } {
  const messages = { ...sent };
  for (const key of BOUND_KEYS) if (sent[key]) messages[key] = withoutPlurals(sent[key]);
  const settled = new Set<string>();

  function fitField(written: Field): Field {
    const field = { ...written, ...(written.fields && { fields: written.fields.map(fitField) }) } as Field;
    for (const rule of foreseenRules(written)) {
      const key = rule[2] ?? rule[0];
      const ofType = `${field.type}.${key}`;
      const template = fittedTemplate(localised, written, rule);
      const isFirst = !settled.has(ofType) && !written.messages?.[rule[0]];
      const isSaid = fillIn(templateOf({ messages }, field, rule[0], key), { limit: rule[1] }) === template;
      if (isFirst) settled.add(ofType);
      if (isFirst && !isSaid) messages[ofType] = template;
      else if (!isSaid || !(settled.has(ofType) || field.messages?.[key]))
        field.messages = { ...field.messages, [key]: template };
    }
    return field;
  }

  return { pages: pages.map((page) => ({ ...page, fields: page.fields.map(fitField) })), messages };
}
