import type { JsonSchema } from '../../engine/keywords.ts';
import { LIMITS } from '../../engine/limits.ts';
import { STATUSES } from '../../engine/submission.ts';
import { FORM, SUBMISSION, takes, text, type Contract } from './contract.ts';

const WAITS = 'Waits until the person confirms or declines it in the Studio.';
const LIVE = 'The result says whether it is live or only a draft.';
const annotations = { consequentialHint: true };

const STATUS: JsonSchema = { type: 'string', enum: [...STATUSES], description: 'The new status.' };
const NAME = text('The title of the form.');
const HANDLE = text(
  'Its name in addresses, such as spring-meetup. By default, made from name.',
  LIMITS.keyLength,
);

const FIELDS: JsonSchema = {
  type: 'array',
  description:
    'Every field in order, with the keys of a definition file. In a form with pages, a field may name its page.',
  minItems: 1,
  maxItems: LIMITS.fields,
  items: {
    type: 'object',
    properties: {
      key: { type: 'string', description: 'The name of the answer, such as first_name.' },
      type: {
        type: 'string',
        description:
          'Such as text, textarea, email, number, scale, nps, select, multiselect, boolean or date.',
      },
      label: { description: 'The question.' },
      required: { description: 'true, or a condition.' },
      options: {
        description: 'For choices: a list of texts, or of {value, label}. Quote a value such as "1.10".',
      },
      when: { description: "A condition on earlier fields, such as role == 'staff'." },
    },
    additionalProperties: true,
  },
};

/** For the owners of the open workspace. */
export const OWNER_WRITE_TOOLS = {
  set_submission_status: {
    description: `Sets the status of a submission. ${WAITS}`,
    inputSchema: takes({ id: SUBMISSION, status: STATUS }, 'id', 'status'),
    annotations,
  },
  add_submission_note: {
    description: `Adds a note to the timeline of a submission. Only the workspace sees it. ${WAITS}`,
    inputSchema: takes({ id: SUBMISSION, note: text('The note, as plain text.', 5000) }, 'id', 'note'),
    annotations,
  },
  create_form: {
    description: `Creates a form in the open workspace. ${WAITS} ${LIVE}`,
    inputSchema: takes({ name: NAME, handle: HANDLE, fields: FIELDS }, 'name', 'fields'),
    annotations,
  },
  update_form_fields: {
    description:
      'Replaces the fields of a form; any that are left out are removed. ' +
      `Read them first with get_form and source: true. Stored answers do not change. ${WAITS} ${LIVE}`,
    inputSchema: takes({ form: FORM, fields: FIELDS }, 'form', 'fields'),
    annotations,
  },
  publish_form: {
    description: `Makes the saved draft of a form live for visitors, once its checks and tests pass. The person sees what changes, and any harm to stored answers. ${WAITS}`,
    inputSchema: takes({ form: FORM }, 'form'),
    annotations,
  },
} satisfies Record<string, Contract>;

/** For viewers too. */
export const OPEN_WORKSPACE: Contract = {
  description: `Opens another workspace in this tab, after which the tools act on that one. ${WAITS}`,
  inputSchema: takes({ workspace: text('Its name, from list_workspaces.') }, 'workspace'),
  annotations,
};
