import type { AgentAccess } from '../engine/form.ts';
import { confirmAnswers } from './confirm.ts';
import { describeForm, submitForm } from './basic.ts';
import { INSTANCE_TOOLS } from './full/instances.ts';
import { MOVE_TOOLS } from './full/moves.ts';
import { READ_TOOLS } from './full/reads.ts';
import { VALUE_TOOLS } from './full/values.ts';
import type { FormTool } from './tool.ts';

const basic = [describeForm, submitForm(confirmAnswers)];

/** `list_forms` belongs to the page, not to a form, so `pageTools` adds it. */
export const TOOL_SETS: Record<AgentAccess, FormTool[]> = {
  off: [],
  basic,
  read: [describeForm, ...READ_TOOLS],
  full: [...basic, ...READ_TOOLS, ...MOVE_TOOLS, ...VALUE_TOOLS, ...INSTANCE_TOOLS],
};
