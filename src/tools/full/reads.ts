import { piped } from '../../engine/judge.ts';
import { stepsOf } from '../../engine/paging.ts';
import { describeField } from '../describe.ts';
import { OFFSET, portionOf, READS, startOf, type FormTool } from '../tool.ts';
import { whyNotWritable } from '../write.ts';
import { FIELD, findRepeat, findTarget, argumentsSchema } from './naming.ts';
import { briefStateOf, keyOfPage, questionsOf, stateOf, whyHidden } from './state.ts';

const getFormSummary: FormTool = {
  name: 'get_form_summary',
  description:
    'Gives the form’s pages, its progress, and the state and value of every field as the page holds it now.',
  annotations: READS,
  inputSchema: argumentsSchema({}, OFFSET),
  run(live, { offset }) {
    const { verdict, data, steps, sent } = live;
    const { name, pages, review } = data.form;
    const questions = questionsOf(verdict).filter(({ field }) => !field.value && !field.fields);
    const shownSteps = stepsOf(verdict);
    const slots = [...verdict.slots.values()].filter(({ type }) => type);
    const states = slots.map((slot) => briefStateOf(live, slot));
    const [fields, more] = portionOf(states, offset);
    const panels = [...pages, ...(review ? [{ key: 'review', title: undefined }] : [])].map(
      ({ key, title }, index) => ({
        panel: key,
        title: title && piped(title, verdict),
        visible: shownSteps.includes(index),
        current: index === (steps?.current ?? 0),
      }),
    );
    return {
      success: true,
      name,
      submitted: !!sent,
      complete: verdict.faults.length === 0 && !live.places?.faults(verdict).length,
      questions: questions.length,
      answered: questions.filter(({ value }) => value !== undefined).length,
      panels: startOf(offset) > 0 ? undefined : panels,
      fields,
      ...more,
    };
  },
};

const getFieldValue: FormTool = {
  name: 'get_field_value',
  description:
    'Gives one field’s value, the text that the person sees for it, and whether it is visible and valid.',
  annotations: READS,
  inputSchema: argumentsSchema({ field: FIELD }),
  run: (live, { field }) => ({ success: true, ...stateOf(live, findTarget(live.verdict, field)) }),
};

const explainField: FormTool = {
  name: 'explain_field',
  description:
    'Explains one field: its hint, options and constraints, whether you may write it, and why it is hidden or invalid.',
  annotations: READS,
  inputSchema: argumentsSchema({ field: FIELD }, OFFSET),
  run(live, { field: name, offset }) {
    const target = findTarget(live.verdict, name);
    const { slot } = target;
    const { field, scope, hiddenOptions } = slot;
    const offered = field.options?.map(({ value, label = value, when, exclusive, image }) => ({
      value,
      label: piped(label, scope),
      image: image?.src,
      exclusive,
      when: when?.source,
      available: when && !hiddenOptions?.includes(value),
    }));
    const [options, more] = offered ? portionOf(offered, offset) : [];
    const notWritable = whyNotWritable(slot);
    return {
      success: true,
      ...describeField(field),
      key: undefined,
      formula: field.value?.source,
      hint: field.hint && piped(field.hint, scope),
      options,
      ...more,
      ...stateOf(live, target),
      hidden_because: whyHidden(slot),
      writable: !notWritable && slot.shown,
      not_writable_because: notWritable,
    };
  },
};

const validateFormCompleteness: FormTool = {
  name: 'validate_form_completeness',
  description:
    'Reports what is missing or wrong, on all pages, without showing errors to the person or submitting.',
  annotations: READS,
  inputSchema: argumentsSchema({}, OFFSET),
  run({ verdict, places }, { offset }) {
    const { slots } = verdict;
    const faults = [...verdict.faults, ...(places?.faults(verdict) ?? [])];
    const described = faults.map((fault) => {
      const slot = slots.get(fault.field)!;
      return { ...fault, page: keyOfPage(slot), left_to_person: !!whyNotWritable(slot) || undefined };
    });
    const [portion, more] = portionOf(described, offset);
    const missing = portion.filter(({ code }) => code === 'required' || code === 'rows');
    const invalid = portion.filter((each) => !missing.includes(each));
    return { success: true, complete: faults.length === 0, missing, invalid, ...more };
  },
};

const listRepeatableInstances: FormTool = {
  name: 'list_repeatable_instances',
  description: 'Lists the instances of a repeat, such as the guests, with each one’s index and answers.',
  annotations: READS,
  inputSchema: argumentsSchema({ field: FIELD }, OFFSET),
  run({ verdict }, { field: name, offset }) {
    const { path, field, instances: all } = findRepeat(verdict, name);
    const described = all.map(({ prefix, answers }, index) => ({
      index,
      name: prefix.slice(0, -1),
      answers,
      errors: verdict.faults.filter((fault) => fault.field.startsWith(prefix)),
    }));
    const [instances, more] = portionOf(described, offset);
    const { min, max } = field;
    return { success: true, field: path, count: all.length, min, max, instances, ...more };
  },
};

export const READ_TOOLS = [
  getFormSummary,
  getFieldValue,
  explainField,
  validateFormCompleteness,
  listRepeatableInstances,
];
