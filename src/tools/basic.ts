import { isPersonsWord } from '../engine/answer-type.ts';
import { labelOf } from '../engine/judge.ts';
import { ignoredKeys, unknownKeys } from '../engine/unknown-keys.ts';
import type { Verdict } from '../engine/verdict.ts';
import type { Fault } from '../engine/faults.ts';
import type { Failure, LiveForm, Stored, SubmitResult } from '../island/live-form.ts';
import { describeChecks, describeFields, schemaOf } from './describe.ts';
import { failure, OFFSET, portionOf, WRITES, type Call, type FormTool } from './tool.ts';
import { whyNotWritable, overlay, showInput, withOptions } from './write.ts';

/** Shows the answers to the person, and says why they cannot be sent, unless the person confirmed. */
export type ConfirmAnswers = (live: LiveForm, call: Call) => Promise<Failure | undefined>;

export const describeForm: FormTool = {
  name: 'describe_form',
  description:
    'Lists the questions of the form on this page: key, type, label, options and constraints. ' +
    'A question with `when` is asked only while that condition on earlier answers holds.',
  annotations: { readOnlyHint: true },
  inputSchema: () => ({ type: 'object', properties: OFFSET }),
  run({ data: { form } }, { offset }) {
    const { name, description, kind, checks } = form;
    const [fields, more] = portionOf(describeFields(form), offset);
    return { success: true, name, description, kind, fields, checks: describeChecks(checks), ...more };
  },
};

export function storedResult({ id, outcome }: Stored): SubmitResult & Stored {
  return { success: true, id, outcome };
}

/** A second call with the same answers gets the same id. */
function resultOfResend(
  sent: NonNullable<LiveForm['sent']>,
  verdict: Verdict,
  refused: Fault[],
): SubmitResult {
  const isSame =
    refused.length === 0 &&
    (verdict.faults.length === 0 || sent.outcome !== 'complete') &&
    JSON.stringify(verdict.answers) === JSON.stringify(sent.answers);
  return isSame ? storedResult(sent) : failure('The form was already submitted with other answers.');
}

/** The page’s own wording would tell a model to do what only the person can. */
function forAgent(verdict: Verdict, fault: Fault): Fault {
  const slot = verdict.slots.get(fault.field);
  const type = fault.code === 'required' ? slot?.type : undefined;
  if (!type?.personOnly) return withOptions(verdict, fault);
  const label = labelOf(slot!);
  const message = type.isApproval
    ? `Leave “${label}” to the person, who is asked once the rest is right.`
    : `Ask the person to ${type.personOnly} for “${label}”.`;
  return { ...fault, message };
}

/** `confirmAnswers` is left out of the script of a form that never asks. */
export function submitForm(confirmAnswers?: ConfirmAnswers): FormTool {
  return {
    name: 'submit_form',
    description:
      'Fills the form with the person’s answers, on all of its pages, and submits it. Arguments are laid over what ' +
      'the page already holds; null clears an answer. Consent, signatures and files are left to the person, who may be asked ' +
      'to confirm. Returns the submission’s id and outcome, or every error to correct.',
    annotations: WRITES,
    inputSchema: ({ engine: { types }, data }) =>
      schemaOf(types, data.form, (field) => !whyNotWritable({ field, type: types[field.type] })),
    async run(live, args, call) {
      const refused: Fault[] = [];
      const fields = live.data.form.pages.flatMap((page) => page.fields);
      const judgeArguments = (): Verdict =>
        live.judge(overlay(live.engine.types, fields, live.verdict.input, args, '', refused));
      let verdict = judgeArguments();
      refused.push(...unknownKeys(verdict));
      if (live.sent) return resultOfResend(live.sent, verdict, refused);
      showInput(live, verdict);

      const isLeftToPerson = (path: string): boolean => !!isPersonsWord(verdict.slots.get(path)?.type);
      const isReady = verdict.faults.every(({ field }) => isLeftToPerson(field)) || live.mayStop?.(verdict);
      // An attempt to sign is answered by leading the person to it.
      const isOwed = ({ field }: Fault): boolean =>
        isLeftToPerson(field) && !!verdict.slots.get(field)!.fault;
      if (confirmAnswers && refused.every(isOwed) && isReady) {
        const refusal = await confirmAnswers(live, call);
        if (refusal) return refusal;
        // A consent may have revealed a question whose argument no control could hold.
        const { faults } = judgeArguments();
        refused.push(...faults);
        verdict = live.verdict;
      }
      const { signal } = call;
      const outcome = await live.submit({ input: verdict.input, faults: refused, channel: 'agent', signal });
      if (outcome.success) {
        const ignored = ignoredKeys(verdict);
        return { ...storedResult(live.sent!), ...(ignored.length > 0 && { ignored }) };
      }
      const errors = (outcome.errors ?? []).map((fault) => forAgent(verdict, fault));
      return errors.length > 0 ? failure(errors[0]!.message, errors) : failure(outcome.error);
    },
  };
}
