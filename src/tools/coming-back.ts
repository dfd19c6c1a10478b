/** The tools of a form that is editable or can be finished later. Other forms' scripts leave them out. */
import { unknownKeys } from '../engine/unknown-keys.ts';
import type { Fault } from '../engine/faults.ts';
import type { LiveForm } from '../island/live-form.ts';
import { askInForm } from './form-dialog.ts';
import { failure, READS, WRITES, type Call, type FormTool, type ToolResult } from './tool.ts';
import { overlay, showInput } from './write.ts';

/** Time for a tool's result to be delivered before the page goes. */
const LEAVE_DELAY_MS = 200;

async function callApi({ data }: LiveForm, method: string, signal?: AbortSignal): Promise<ToolResult> {
  const response = await fetch(`${data.back!.url}?channel=agent`, { method, signal });
  const { ok, error = '', ...facts } = (await response.json()) as { ok: boolean; error?: string };
  return ok ? { success: true, ...facts } : failure(error);
}

const getResponse: FormTool = {
  name: 'get_response',
  description:
    'Reads the stored response that this page changes: its answers, its outcome (complete, waiting or cancelled) ' +
    'and any position on the waiting list. `dropped` names answers that the form no longer asks for.',
  annotations: READS,
  run: (live, _, { signal }) => callApi(live, 'GET', signal),
};

async function asksToCancel(live: LiveForm, { signal, requestFocus }: Call): Promise<boolean> {
  await requestFocus({ form: live.root });
  const {
    cancelTitle: title,
    cancelWarning: intro,
    cancelConfirm: confirm,
    cancelDecline: decline,
  } = live.data.messages;
  return !signal?.aborted && askInForm(live, { words: { title, intro, confirm, decline } }, signal);
}

const cancelResponse: FormTool = {
  name: 'cancel_response',
  description:
    'Cancels the stored response for good, and gives up its place. The person is asked to confirm on the page.',
  annotations: WRITES,
  async run(live, _, call) {
    if (!(await asksToCancel(live, call)))
      return failure('The person did not confirm, so nothing was cancelled.');
    const result = await callApi(live, 'DELETE', call.signal);
    if (result.success) setTimeout(() => live.edit!.leave(), LEAVE_DELAY_MS);
    return result;
  },
};

function givingLink(submit: FormTool): FormTool {
  return {
    ...submit,
    async run(live, args, call) {
      const result = await submit.run(live, args, call);
      const { edit, editUrl } = live.sent ?? {};
      return result.success ? { ...result, edit, editUrl } : result;
    },
  };
}

/** A response can be changed more than once. */
function savingChanges(submit: FormTool): FormTool {
  return {
    ...submit,
    description:
      'Saves changes to the stored response that this page shows; it makes no new one. Arguments are laid over ' +
      'the answers in the form, so pass only what changes; null clears an answer. Returns the outcome, or every error.',
    inputSchema: (live) => ({ ...submit.inputSchema!(live), required: undefined }),
    run(live, args, call) {
      if (live.sent) live.edit!.reopen();
      return submit.run(live, args, call);
    },
  };
}

function finishLater(submit: FormTool): FormTool {
  return {
    name: 'finish_later',
    description:
      'Saves the answers so far without submitting them, even incomplete or wrong ones, and returns a link that ' +
      'goes on from them on any device. Arguments are laid over what the page holds. Give the link only to the person.',
    annotations: WRITES,
    inputSchema: (live) => ({ ...submit.inputSchema!(live), required: undefined }),
    async run(live, args) {
      if (live.sent) return failure('The form was already submitted.');
      const refused: Fault[] = [];
      const fields = live.data.form.pages.flatMap((page) => page.fields);
      const verdict = live.judge(overlay(live.engine.types, fields, live.verdict.input, args, '', refused));
      refused.push(...unknownKeys(verdict));
      if (refused[0]) return failure(refused[0].message, refused);
      showInput(live, verdict);
      return live.finishLater!();
    },
  };
}

/** The tools for this page, given those of its form. A set that cannot submit gains none that writes. */
export function withComingBack(live: LiveForm, tools: FormTool[]): FormTool[] {
  const submit = tools.find(({ name }) => name === 'submit_form');
  const own = tools.map((tool) =>
    tool === submit ? givingLink(live.edit ? savingChanges(tool) : tool) : tool,
  );
  if (live.edit) return [...own, getResponse, ...(submit ? [cancelResponse] : [])];
  return submit && live.finishLater ? [...own, finishLater(submit)] : own;
}
