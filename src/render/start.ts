/** The part of a page that belongs to its start. */
import { h, type Child } from 'hastscript';
import { assigns, opensWithStart } from '../engine/drawn.ts';
import type { Field, Page } from '../engine/form.ts';
import type { Questionnaire } from '../engine/localised-form.ts';
import { pipedKeys } from '../engine/pipe.ts';
import { ANSWER_TYPES } from '../fields/types.ts';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import { intentButton } from '../markup/question.ts';
import type { FormState } from './state.ts';

/** Until there is a start, a button takes the place of questions that depend on it. With scripts on, nobody has to press it. */
export function behindStart(
  { form, messages }: FullLocalisedForm,
  { start, assigned }: FormState,
  isInert: boolean | undefined,
  questions: Child[],
): Child[] {
  if (!opensWithStart(ANSWER_TYPES, form)) return questions;
  const isStarted = !!(start ?? assigned ?? isInert);
  return [
    h('div.aw-started', { hidden: !isStarted }, ...questions),
    h('div.aw-actions.aw-start', { hidden: isStarted }, intentButton('start', {}, messages.begin)),
  ];
}

/** A page is told neither what is being assigned nor the conditions, unless its text quotes one. */
export function blinded(form: Questionnaire): Page[] {
  if (!assigns(form)) return form.pages;
  const quoted = new Set(pipedKeys(JSON.stringify([form.pages, form.checks])));
  const blind = (field: Field): Field => {
    if (field.fields) return { ...field, fields: field.fields.map(blind) };
    if (!field.isBalanced || !field.options) return field;
    return { ...field, label: '', options: quoted.has(field.key) ? field.options : [] };
  };
  return form.pages.map((page) => ({ ...page, fields: page.fields.map(blind) }));
}
