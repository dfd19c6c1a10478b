import { defineCommand, type CommandDef } from 'citty';
import type { Standing } from '../config/site.ts';
import type { Definition } from '../engine/form.ts';
import { changeStanding } from '../publishing/publish.ts';
import { FORM_ARGS } from './form-args.ts';
import { withForm } from './with-form.ts';
import { commandUser } from './with-publisher.ts';

function opened({ handle, opens, closes }: Definition): string {
  const now = new Date().toISOString();
  if (closes && closes <= now)
    return `${handle} is no longer closed by hand, but its \`closes\` passed at ${closes}.`;
  return opens && opens > now ? `${handle} opens at ${opens}.` : `${handle} is open.`;
}

function command(
  name: string,
  description: string,
  standing: Standing | undefined,
  news: (form: Definition) => string,
): CommandDef<typeof FORM_ARGS> {
  return defineCommand({
    meta: { name, description },
    args: FORM_ARGS,
    run: ({ args }) =>
      withForm(args, async ({ store, form, formId }) => {
        await changeStanding(store.db, formId, standing, commandUser());
        console.log(news(form));
      }),
  });
}

export const close = command(
  'close',
  'Stop taking answers to a form, until it is opened again',
  'closed',
  ({ handle }) => `${handle} is closed. To open it: npx askwell open ${handle}`,
);

export const open = command(
  'open',
  'Take answers again to a form that was closed or archived',
  undefined,
  opened,
);
