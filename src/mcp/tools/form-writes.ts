import { isError, type Diagnostic } from '../../syntax/diagnostic.ts';
import { LIMITS } from '../../engine/limits.ts';
import { localise } from '../../i18n/localise.ts';
import { Refusal } from '../../errors/refusal.ts';
import { editOf, saveSource } from '../../editing/save.ts';
import {
  readEdit,
  workingCopy,
  isHandleFree,
  handleFrom,
  type WorkingCopy,
} from '../../editing/working-copy.ts';
import { canPublish } from '../../publishing/draft.ts';
import { BadArguments, type ToolContext } from './call.ts';
import { fieldChanges } from './field-changes.ts';
import { copyIn, noSuchForm } from './find.ts';
import type { PlannedWrite, Planner } from './plan.ts';
import { revisionOf } from '../../editing/text.ts';
import { withFields, withFieldsApart } from '../../editing/with-fields.ts';

const MOST_WARNINGS = 20;
const QUOTED_CHARACTERS = 120;

const AS_DRAFT = 'It is not live until an owner publishes it, which publish_form asks for.';
const FILES_ONLY =
  'It is not live until `npx askwell pull` brings it into the repository and the site is deployed.';

/** The agent never saw the text that its fields became, so the line itself stands in for its number. */
function worded({ line, message, fix }: Diagnostic, lines: string[]): string {
  const quoted = lines[line - 1]?.trim().slice(0, QUOTED_CHARACTERS);
  return `${quoted ? `At “${quoted}”: ` : ''}${message}; ${fix}.`;
}

async function planSave(
  { services, workspace }: ToolContext,
  copy: WorkingCopy,
  text: string,
): Promise<PlannedWrite> {
  const { handle, current } = copy;
  const edit = { ...editOf(copy, text), revision: revisionOf(current?.text) };
  const { definition, diagnostics } = await readEdit(copy, edit);
  const lines = text.split('\n');
  if (!definition) {
    const errors = diagnostics
      .filter(isError)
      .map((each) => ({ field: 'fields', code: 'definition', message: worded(each, lines) }));
    throw new BadArguments(errors, 'The form would not pass the checks, so nothing was asked or saved.');
  }
  const warnings = diagnostics.slice(0, MOST_WARNINGS).map((each) => worded(each, lines));
  const { name } = localise(definition).form;
  const facts: PlannedWrite['proposal']['facts'] = [
    ['Workspace', workspace],
    ['Form', name],
    ['Handle', handle],
  ];
  if (warnings.length > 0) facts.push(['Warnings', warnings.join('\n')]);
  return {
    proposal: {
      title: current ? 'Change the fields of this form?' : 'Create this form?',
      consequence: services.site.contentFolder
        ? 'It writes the content file, and is live at once.'
        : 'It is saved as a draft, which visitors do not see.',
      facts,
      fields: fieldChanges(current && (await readEdit(copy, current)).definition, definition),
    },
    async act(actor) {
      const { live } = await saveSource(services, copy, edit, actor);
      const notice = live
        ? `“${name}” is saved, and live.`
        : `“${name}” is saved as a draft. It is not live yet.`;
      const message = live
        ? 'Saved, and live.'
        : `Saved as a draft. ${canPublish(services) ? AS_DRAFT : FILES_ONLY}`;
      return { result: { form: handle, live, message, warnings }, notice, about: { form: handle } };
    },
  };
}

export const planCreate: Planner = async (scope, args) => {
  if (scope.onlyForms) throw new Refusal(403, 'The person is limited to some forms, and cannot add one.');
  const { name, fields } = args as { name: string; fields: object[] };
  const handle = (args.handle as string | undefined) ?? handleFrom(name, LIMITS.keyLength);
  const { services, workspace } = scope;
  const copy = await workingCopy(services, workspace, handle.normalize());
  if (!(await isHandleFree(services, copy)))
    throw new Refusal(409, `The handle “${handle}” is already taken. Give another in handle.`);
  return planSave(scope, copy, withFields(undefined, { name, workspace, fields }));
};

export const planFields: Planner = async (scope, args) => {
  const { form, fields } = args as { form: string; fields: object[] };
  const copy = await copyIn(scope, form.normalize());
  if (!copy.current) throw await noSuchForm(scope, form);
  return planSave(scope, copy, await withFieldsApart(copy.current.text, { fields }));
};
