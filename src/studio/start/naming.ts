/** The name and the handle of a new form, however it starts. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { isSitesOwn } from '../../catalogue/taken.ts';
import { editOf, keepDraft } from '../../editing/save.ts';
import { handleFrom, isHandleFree, workingCopy } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { formPageKey, formsFolder } from '../../config/urls.ts';
import { knownHandles } from '../../store/workspace-overview.ts';
import { inputField } from '../controls.ts';
import type { Faults } from '../page.ts';
import type { WorkspaceVisit } from '../route.ts';
import type { ReferredFile } from '../../engine/referred.ts';
import { inTransaction } from '../../store/db.ts';
import { putDraftFiles } from '../../store/referred/draft-files.ts';

export const SUGGESTED_LENGTH = 48;

/** Each miss is a handle that was taken meanwhile, or that only a file has. */
const TRIES = 20;

export const typedName = ({ body }: WorkspaceVisit): string => body.get('name')?.trim() ?? '';
export const typedHandle = ({ body }: WorkspaceVisit): string => body.get('handle')?.trim().normalize() ?? '';

/** It ends with a whole word, or else with a whole character. */
export function suggestedHandle(name: string): string {
  const handle = handleFrom(name.normalize().replace(/['’]/g, ''), Infinity);
  if (handle.length <= SUGGESTED_LENGTH) return handle;
  const lastGap = handle.lastIndexOf('-', SUGGESTED_LENGTH);
  return handle.slice(0, lastGap > 0 ? lastGap : SUGGESTED_LENGTH).replace(/\p{Cs}$/u, '');
}

export function handleTaken(handle: string): Refusal {
  return new Refusal(400, `The handle “${handle}” is already taken. Choose another.`);
}

export function nameField(value: string, error?: string, unnamed?: string): Element {
  const label = unnamed ? 'Name (optional)' : 'Name';
  return inputField(
    { name: 'name', label, error },
    { value, placeholder: unnamed, required: !unnamed, dir: 'auto', autoComplete: ['off'] },
  );
}

/** Out of the way until it has something to show. */
export function moreOptions(visit: WorkspaceVisit, faults: Faults, ...more: Child[]): Element {
  const { site } = visit.services;
  const value = typedHandle(visit);
  const hint = `The end of the form’s address, as in ${site.base}${formsFolder(site)}/my-form. It stays once the form is published. Leave it empty to make one from the name.`;
  return h(
    'details.more-options',
    { open: !!(value || faults.handle) },
    h('summary', 'More options'),
    inputField(
      { name: 'handle', label: 'Handle (optional)', hint, error: faults.handle },
      { value, spellCheck: 'false', autoCapitalize: 'none', autoComplete: ['off'] },
    ),
    ...more,
  );
}

function* numbered(stem: string): Generator<string> {
  yield stem;
  for (let number = 2; ; number++) yield `${stem}-${number}`;
}

async function handlesToTry(visit: WorkspaceVisit, name: string): Promise<Iterable<string>> {
  if (typedHandle(visit)) return [typedHandle(visit)];
  const known = new Set((await knownHandles(visit.db)).map((handle) => handle.toLowerCase()));
  return numbered(suggestedHandle(name))
    .filter((handle) => !known.has(handle))
    .take(TRIES);
}

/** Such a form could never be published. A route that takes every handle is no reason against one of them. */
function isPageOfSite({ services: { site } }: WorkspaceVisit, handle: string): boolean {
  const isOwn = (name: string): boolean => isSitesOwn(site, formPageKey(site, name), false);
  return isOwn(handle) && !isOwn(`${handle}-0`);
}

export interface NewDraft {
  /** A free handle is made from it, unless one was typed. */
  name: string;
  text: string;
  extension: string;
  /** Those that the text names. The store has their contents. */
  files?: ReferredFile[];
}

/** Stores the draft of a new form, and gives its handle. A refusal is about the handle. */
export async function addDraft(
  visit: WorkspaceVisit,
  { name, text, extension, files = [] }: NewDraft,
): Promise<string> {
  const { services, db, workspace, person } = visit;
  for (const handle of await handlesToTry(visit, name)) {
    const copy = await workingCopy(services, workspace, handle);
    if (isPageOfSite(visit, handle) || !(await isHandleFree(services, copy))) continue;
    const edit = editOf(copy, text, extension);
    const isAdded = await inTransaction(db, async (transaction) => {
      if (!(await keepDraft(transaction, copy, edit, person))) return false;
      await putDraftFiles(transaction, copy, files);
      return true;
    });
    if (isAdded) return handle;
  }
  throw handleTaken(typedHandle(visit) || suggestedHandle(name));
}
