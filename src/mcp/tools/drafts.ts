/** `check_form` and `save_draft`. Neither touches a file or a live form. */
import { extname } from 'node:path';
import type { Agent } from '../../accounts/agents.ts';
import { findOwnedForm } from '../../catalogue/owned-forms.ts';
import { PATHS, routeUrl } from '../../config/urls.ts';
import type { SourceFile } from '../../definition/folder.ts';
import { checkFileName } from '../../editing/content-folder.ts';
import { keepDraft } from '../../editing/save.ts';
import { plainText, revisionOf } from '../../editing/text.ts';
import { readEdit, type WorkingCopy } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { canPublish } from '../../publishing/draft.ts';
import { isLastAgentSave, recordAgentSave } from '../../store/agent-saves.ts';
import { inTransaction } from '../../store/db.ts';
import { aboutFile, type Diagnostic } from '../../syntax/diagnostic.ts';
import type { Contract, OwnerResult } from '../contracts/contract.ts';
import { CHECK_FORM, SAVE_DRAFT } from '../contracts/drafts.ts';
import { checkArguments, orFailure, type ToolContext } from './call.ts';
import { copyIn } from './find.ts';
import { EMPTY_SHELF, type FileShelf } from '../../check/file-shelf.ts';

interface AgentContext extends ToolContext {
  agent: Agent;
  origin: string;
}

interface DraftArguments {
  form?: string;
  source: string;
  revision?: string;
}

interface Findings {
  faults: Omit<Diagnostic, 'file'>[];
  /** Absent where an error kept them from running. */
  tests?: { total: number; passed: boolean };
}

const FORMAT_NAMES: Record<string, string> = { '.json': 'JSON', '.md': 'Markdown with front matter' };

const READ_FIRST =
  'Read it with get_form and source: true, carry your change into that text, and save it with that revision.';

/** The source is not trimmed as other arguments are, which would move its lines. */
function readArguments(contract: Contract, given: unknown): DraftArguments {
  const { form, revision } = checkArguments(contract, given) as Partial<DraftArguments>;
  const source = plainText(String((given as { source: string | number | boolean }).source)).toWellFormed();
  return { form: form?.normalize(), source, revision };
}

function extensionOf(source: string): string {
  const start = source.trimStart();
  if (/^\{\s*"/.test(start)) return '.json';
  // YAML may open with the same line, but does not close with it.
  return /^---[ \t]*\n/.test(start) && /\n---[ \t]*(\n|$)/.test(start) ? '.md' : '.yaml';
}

/** A live form keeps the name of its file, and so its format. */
function fileFor({ handle, original }: WorkingCopy, text: string): SourceFile {
  return { file: original?.file ?? handle + extensionOf(text), text };
}

function formatFaults({ file, text }: SourceFile): Diagnostic[] {
  const nameOf = (extension: string): string => FORMAT_NAMES[extension.toLowerCase()] ?? 'YAML';
  const [due, given] = [nameOf(extname(file)), nameOf(extensionOf(text))];
  // JSON is YAML too.
  if (due === given || (due === 'YAML' && given === 'JSON')) return [];
  return [
    aboutFile('error', file, `the form is kept in ${file}, but this is ${given}`, `write it as ${due}`),
  ];
}

async function inspect(copy: WorkingCopy, edit: SourceFile): Promise<Findings> {
  const { definition, diagnostics, tests, failures } = await readEdit(copy, edit, { tests: true });
  const all = [...(definition ? [] : formatFaults(edit)), ...diagnostics, ...failures];
  return {
    faults: all.map(({ severity, line, column, message, fix }) => ({ severity, line, column, message, fix })),
    tests: definition && { total: tests, passed: failures.length === 0 },
  };
}

/** Without a handle, it is the copy of a new form whose name is free. */
async function copyFor(scope: ToolContext, handle?: string): Promise<WorkingCopy> {
  const { services, workspace } = scope;
  if (handle === undefined) {
    const shelf = (): Promise<FileShelf> =>
      Promise.resolve({ ...EMPTY_SHELF, folder: services.site.contentFolder });
    return { workspace, handle: 'form', isTaken: false, types: services.catalogue.types, shelf };
  }
  checkFileName(handle, `${handle}.yaml`);
  return copyIn(scope, handle);
}

export function checkForm(scope: ToolContext, given: unknown): Promise<OwnerResult> {
  return orFailure(scope.services, async (): Promise<OwnerResult> => {
    const { form, source } = readArguments(CHECK_FORM, given);
    const copy = await copyFor(scope, form);
    const findings = await inspect(copy, fileFor(copy, source));
    return { success: true, valid: !!findings.tests?.passed, ...findings };
  });
}

/** Unasked, an agent replaces only the live text, or the very draft that it saved last. */
async function refuseOverwrite(scope: AgentContext, copy: WorkingCopy, revision?: string): Promise<void> {
  const { workspace, handle, draft, original, current } = copy;
  const now = revisionOf(current?.text);
  if (revision !== undefined) {
    if (revision === now) return;
    const cause = current
      ? `“${handle}” has changed since that revision. ${READ_FIRST}`
      : `“${handle}” has no text now. To make it anew, leave revision out.`;
    throw new Refusal(409, `Nothing was saved, because ${cause}`);
  }
  if (!draft || now === revisionOf(original?.text)) return;
  const save = { workspace, handle, agent_id: scope.agent.id, revision: now };
  if (await isLastAgentSave(scope.services.store.db, save)) return;
  throw new Refusal(
    409,
    `Nothing was saved, because “${handle}” has an unpublished draft that “${draft.savedBy}” saved at ${draft.savedAt}. ${READ_FIRST}`,
  );
}

async function keep({ services, agent }: AgentContext, copy: WorkingCopy, edit: SourceFile): Promise<void> {
  const { workspace, handle } = copy;
  await inTransaction(services.store.db, async (db) => {
    if (!(await keepDraft(db, copy, edit, { id: agent.id, name: agent.name, viaAgent: true })))
      throw new Refusal(
        409,
        `Nothing was saved, because “${handle}” was saved at the same time. ${READ_FIRST}`,
      );
    await recordAgentSave(db, { workspace, handle, agent_id: agent.id, revision: revisionOf(edit.text) });
  });
}

async function reviewUrl({ services, workspace, origin }: AgentContext, handle: string): Promise<string> {
  const name = encodeURIComponent(handle);
  const editor = (await findOwnedForm(services, workspace, handle)) ? `forms/${name}/edit` : `drafts/${name}`;
  const step = canPublish(services) ? '/publish' : '';
  const path = `${PATHS.studio}/w/${encodeURIComponent(workspace)}/${editor}${step}`;
  return new URL(routeUrl(services.site, path), origin).href;
}

function wayToPublish({ services }: AgentContext, url: string, { tests }: Findings): string {
  const next = canPublish(services)
    ? `An owner reviews and publishes it at ${url}`
    : `A person reviews it at ${url}, and it goes live with \`npx askwell pull\` and a deploy.`;
  return `Saved as a draft, which visitors do not see. ${tests?.passed ? '' : 'Its tests fail: mend that first. '}${next}`;
}

export function saveAgentDraft(scope: AgentContext, given: unknown): Promise<OwnerResult> {
  return orFailure(scope.services, async () => {
    const { form, source, revision } = readArguments(SAVE_DRAFT, given);
    const copy = await copyFor(scope, form);
    const edit = fileFor(copy, source);
    // The same text again loses nothing, and must not make another's draft the agent's own.
    const isRepeat = source === copy.current?.text;
    if (!isRepeat) await refuseOverwrite(scope, copy, revision);
    const findings = await inspect(copy, edit);
    if (!findings.tests) {
      const errors = findings.faults.filter(({ severity }) => severity === 'error');
      const { line, column, message, fix } = errors[0]!;
      const error = `Nothing was saved, because of ${counted(errors.length, 'error')}; see faults. At line ${line}, column ${column}: ${message}; ${fix}.`;
      return { success: false as const, error, ...findings };
    }
    if (!isRepeat) await keep(scope, copy, edit);

    const saved = {
      success: true as const,
      form,
      file: edit.file,
      revision: revisionOf(source),
      ...findings,
    };
    if (saved.revision === revisionOf(copy.original?.text))
      return { ...saved, draft: false, message: 'This is the live text, so there is nothing to publish.' };
    const url = await reviewUrl(scope, copy.handle);
    return { ...saved, draft: true, review_url: url, message: wayToPublish(scope, url, findings) };
  });
}
