import { formsWithHandle, type StoredForm } from '../store/forms.ts';
import type { FormName } from '../store/forms/id.ts';
import { describeHoldings, otherHolders } from '../store/holdings.ts';
import type { Store } from '../store/store.ts';
import { parseWorkspace } from './workspace.ts';

export const HANDLE = {
  type: 'positional',
  required: true,
  description: 'The name of the form’s file, without its extension',
} as const;

export const FORM_ARGS = {
  handle: HANDLE,
  workspace: {
    type: 'string',
    valueHint: 'name',
    description: 'Where several have used the handle. Default: the one that has it now',
  },
} as const;

/** For one of a form's keys or destinations. */
export const BY_ID = {
  id: { type: 'positional', required: true, description: 'From the list' },
} as const;

export interface FormArgs {
  handle: string;
  workspace?: string;
}

/** One for each workspace that has used the handle, the last served first. */
export async function knownForms(store: Store, handle: string): Promise<StoredForm[]> {
  const forms = await formsWithHandle(store.db, handle);
  if (forms.length > 0) return forms;
  const known = (await store.listHandles()).join(', ');
  const advice = known ? `The forms are: ${known}.` : 'The database has none until the site has been served.';
  throw new Error(`Unknown form "${handle}". ${advice}`);
}

/** The form that a handle and `--workspace` name in the store. */
export async function storedForm(store: Store, { handle, workspace }: FormArgs): Promise<StoredForm> {
  const forms = await knownForms(store, handle.normalize());
  return workspace === undefined ? forms[0]! : formIn(forms, parseWorkspace(workspace));
}

export function formIn(forms: StoredForm[], workspace: string): StoredForm {
  const form = forms.find((each) => each.workspace === workspace);
  if (form) return form;
  const others = forms.map((each) => each.workspace);
  throw notInWorkspace(forms[0]!.handle, workspace, others);
}

export function notInWorkspace(handle: string, workspace: string, others: string[]): Error {
  return new Error(`The workspace "${workspace}" has no form "${handle}". It is in: ${others.join(', ')}.`);
}

/** So that nobody takes what a command leaves out for lost. */
export async function mentionOthers(store: Store, form: FormName): Promise<void> {
  for (const { workspace, holdings } of await otherHolders(store.db, form)) {
    console.error(
      `This is ${form.handle} in the workspace "${form.workspace}". ` +
        `For the ${describeHoldings(holdings)} in "${workspace}", add --workspace ${workspace}.`,
    );
  }
}
