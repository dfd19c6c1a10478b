import type { Definition } from '../engine/form.ts';
import { changeStanding } from '../publishing/publish.ts';
import { formCommand } from './with-form.ts';
import { commandUser } from './with-publisher.ts';

function opened({ handle, opens, closes }: Definition): string {
  const now = new Date().toISOString();
  if (closes && closes <= now)
    return `${handle} is no longer closed by hand, but its \`closes\` passed at ${closes}.`;
  return opens && opens > now ? `${handle} opens at ${opens}.` : `${handle} is open.`;
}

export default formCommand(
  'open',
  'Take answers again to a form that was closed or archived',
  {},
  async ({ store, form, formId }) => {
    await changeStanding(store.db, formId, undefined, commandUser());
    console.log(opened(form));
  },
);
