import type { Fault } from '../engine/faults.ts';
import { fieldsOf } from '../engine/form.ts';
import { isBlank, listOf, type Input } from '../engine/input.ts';
import { judge } from '../engine/judge.ts';
import { unknownKeys } from '../engine/unknown-keys.ts';
import type { LiveForm } from '../island/live-form.ts';
import { describeFields, formSchema } from './describe.ts';
import { failure, type FormTool } from './tool.ts';

/** Shows a tool's values in the controls, as the person would have entered them. */
function fillControls(live: LiveForm, args: Input): void {
  const { data, engine } = live;
  const before = live.read();
  const refused = judge(engine, data, args).faults.filter(({ code }) => code !== 'required');
  for (const field of fieldsOf(data.form)) {
    if (!Object.hasOwn(args, field.key)) continue;
    const raw = args[field.key];
    const value = isBlank(raw) ? undefined : engine.types[field.type]?.read(raw, field, data);
    const texts = listOf(value).flatMap((item) => {
      if (typeof item === 'number') return String(item).replace('.', data.numbers.decimal);
      return typeof item === 'object' ? [] : (item as string | number | boolean).toString();
    });
    live.write(field.key, texts);
    // A bad value that no control can show must not erase what the person chose.
    if (refused.some((fault) => fault.field === field.key) && isBlank(live.read()[field.key])) {
      live.write(field.key, listOf(before[field.key]) as string[]);
    }
  }
}

/** A model cannot see the radios, so the error lists them. */
function withOptions({ data }: LiveForm, fault: Fault): Fault & { options?: string[] } {
  const field = fieldsOf(data.form).find(({ key }) => key === fault.field);
  return { ...fault, options: field?.options?.map((option) => option.value) };
}

const describeForm: FormTool = {
  name: 'describe_form',
  description: 'Lists the questions of the form on this page: key, type, label, options and constraints.',
  annotations: { readOnlyHint: true },
  run: ({ data: { form } }) => ({
    success: true,
    name: form.name,
    description: form.description,
    kind: form.kind,
    fields: describeFields(form),
  }),
};

const submitForm: FormTool = {
  name: 'submit_form',
  description:
    'Fills the form with the person’s answers and submits it. Arguments are laid over what the page already ' +
    'holds; null clears an answer. Returns the submission’s id, or every error to correct.',
  annotations: { consequentialHint: true },
  inputSchema: ({ engine, data }) => formSchema(engine.types, data.form),
  async run(live, args, signal) {
    const { engine, data, sent } = live;
    const input = { ...live.read(), ...args };
    const faults = unknownKeys(engine.types, data.form, args);
    if (sent) {
      const verdict = judge(engine, data, input);
      const isRepeat =
        faults.length + verdict.faults.length === 0 &&
        JSON.stringify(verdict.answers) === JSON.stringify(sent.answers);
      return isRepeat
        ? { success: true, id: sent.id }
        : failure('The form was already submitted with other answers.');
    }
    fillControls(live, args);
    const outcome = await live.submit({ input, faults, channel: 'agent', signal });
    return outcome.success
      ? outcome
      : { ...outcome, errors: outcome.errors?.map((fault) => withOptions(live, fault)) };
  },
};

export function toolsOf({ data }: LiveForm): FormTool[] {
  return data.form.agents === 'read' ? [describeForm] : [describeForm, submitForm];
}
