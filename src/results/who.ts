/** Which of a form's questions say who a response is from, and who comes with them. */
import { display } from '../engine/display.ts';
import { keysOf } from '../engine/expression.ts';
import { fieldsOf, flatten, isRepeat, type Field, type Form } from '../engine/form.ts';
import type { LocalisedForm } from '../engine/localised-form.ts';
import { own, type Answers } from '../engine/submission.ts';
import { traitsOf } from '../fields/types.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { shorten } from './shorten.ts';

export interface Who {
  /** One question, or a first and a last name. */
  name: Field[];
  address?: Field;
  /** The repeats and short texts that go with the answers which `seats` counts. */
  party: Field[];
}

const PART_OF_NAME = /(^| )(name|given-name|family-name)$/;
const HALF_OF_NAME = /^(first|given|last|family|sur|fore)_?name$/i;

function isShortText(field: Field): boolean {
  const { excerpt, isMailAddress, isRarelyAnswered } = traitsOf(field);
  return excerpt === 'telling' && !isMailAddress && !isRarelyAnswered && !field.otherOf;
}

export function nameAmong(fields: Field[]): Field[] {
  const texts = flatten(fields).filter(isShortText);
  const always = texts.filter(({ when }) => !when);
  const candidates = always.length > 0 ? always : texts;
  const marked = candidates.filter(
    ({ key, autocomplete = '' }) => PART_OF_NAME.test(autocomplete) || HALF_OF_NAME.test(key),
  );
  if (marked.length > 0) return marked.slice(0, 2);
  const likely = candidates.find(({ key }) => /^((your|full)_)*name$/i.test(key));
  return likely ? [likely] : candidates.slice(0, 1);
}

function findWho(form: Form): Who {
  const fields = fieldsOf(form);
  const name = nameAmong(fields);
  const addresses = fields.filter((field) => traitsOf(field).isMailAddress);
  const counted = form.seats ? keysOf(form.seats) : [];
  const isOfParty = (field: Field): boolean =>
    isRepeat(field)
      ? counted.includes(field.key)
      : isShortText(field) && !!field.when && keysOf(field.when).some((key) => counted.includes(key));
  return {
    name,
    address: addresses.find(({ key }) => key === form.receipt?.[0]?.to) ?? addresses[0],
    party: fields.filter((field) => !name.includes(field) && isOfParty(field)),
  };
}

const known = new WeakMap<Form, Who>();

export function whoIn(form: Form): Who {
  if (!known.has(form)) known.set(form, findWho(form));
  return known.get(form)!;
}

/** The answers to these questions as one short line, which is empty if there are none. */
export function answersTo(fields: Field[], answers: Answers, localised: LocalisedForm): string {
  const texts = fields.flatMap((field) => {
    const answer = own(answers, field.key);
    return answer === undefined ? [] : display({ field, type: traitsOf(field).answer }, answer, localised);
  });
  return shorten(texts.join(' ').replaceAll('\n', ' · '));
}

/** The name and the address that a response gives. Empty if it gives neither. */
export function whoseIs(answers: Answers, localised: FullLocalisedForm): string {
  const { name, address } = whoIn(localised.form);
  const texts = [name, address ? [address] : []].map((fields) => answersTo(fields, answers, localised));
  return texts.filter(Boolean).join(' · ');
}
