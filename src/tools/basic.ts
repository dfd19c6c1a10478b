import type { Fault } from '../engine/faults.ts';
import { ignoredKeys } from '../engine/unknown-keys.ts';
import type { Verdict } from '../engine/verdict.ts';
import type { LiveForm } from '../island/live-form.ts';
import { describeChecks, describeFields, formSchema } from './describe.ts';
import { failure, type FormTool } from './tool.ts';
import { barrier, propose, show } from './write.ts';

/** A model cannot see the radios, so the error lists them. */
function withOptions({ slots }: Verdict, fault: Fault): Fault & { options?: string[] } {
  const slot = slots.get(fault.field);
  const values = (slot?.field.options ?? slot?.field.columns)?.map((option) => option.value);
  return { ...fault, options: values?.filter((value) => !slot?.hiddenOptions?.includes(value)) };
}

const describeForm: FormTool = {
  name: 'describe_form',
  description:
    'Lists the questions of the form on this page: key, type, label, options and constraints. ' +
    'A question with `when` is asked only while that condition on earlier answers holds.',
  annotations: { readOnlyHint: true },
  run: ({ data: { form } }) => ({
    success: true,
    name: form.name,
    description: form.description,
    kind: form.kind,
    fields: describeFields(form),
    checks: describeChecks(form.checks),
  }),
};

const submitForm: FormTool = {
  name: 'submit_form',
  description:
    'Fills the form with the person’s answers, on all of its pages, and submits it. Arguments are laid over what ' +
    'the page already holds; null clears an answer. Returns the submission’s id, or every error to correct.',
  annotations: { consequentialHint: true },
  inputSchema: ({ engine, data }) => formSchema(engine.types, data.form, (field) => !barrier(field)),
  async run(live, args, signal) {
    const proposal = propose(live, args);
    const { verdict, refused } = proposal;
    if (live.sent) {
      const isRepeat =
        !refused[0] &&
        !verdict.faults[0] &&
        JSON.stringify(verdict.answers) === JSON.stringify(live.sent.answers);
      return isRepeat
        ? { success: true, id: live.sent.id }
        : failure('The form was already submitted with other answers.');
    }
    show(live, proposal);
    const outcome = await live.submit({ input: verdict.input, faults: refused, channel: 'agent', signal });
    if (!outcome.success)
      return { ...outcome, errors: outcome.errors?.map((fault) => withOptions(verdict, fault)) };
    const ignored = ignoredKeys(verdict);
    return ignored[0] ? { ...outcome, ignored } : outcome;
  },
};

export function toolsOf({ data }: LiveForm): FormTool[] {
  return data.form.agents === 'read' ? [describeForm] : [describeForm, submitForm];
}
