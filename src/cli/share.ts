import { defineCommand } from 'citty';
import { studioAddress } from '../accounts/first-run.ts';
import { PATHS } from '../config/urls.ts';
import { counted } from '../i18n/counted.ts';
import { localise } from '../i18n/localise.ts';
import { parseFilter } from '../results/filter.ts';
import { computeShared } from '../results/sharing/compute.ts';
import { versionsLiveFirst } from '../results/where/versions.ts';
import * as links from '../results/sharing/links.ts';
import { checkView } from '../results/sharing/view.ts';
import { listSummaryLinks, revokeSummaryLinks } from '../store/sharing/links.ts';
import { FILTER_ARGS } from './filter-args.ts';
import { BY_ID } from './form-args.ts';
import { SAVED_ARGS, withSaved } from './saved-filter.ts';
import { formCommand, type FormContext } from './with-form.ts';
import { printRows } from './workspace.ts';

async function printAddress({ store, settings, site }: FormContext, secret: string): Promise<void> {
  const studio = await studioAddress(store.db, settings, site);
  const path = `${PATHS.shared}/${secret}`;
  console.log(studio.endsWith('/') ? `${studio.slice(0, -1)}${path}/` : studio + path);
}

function keysIn(list = ''): string[] {
  return list.split(',').filter((key) => key.trim());
}

const create = formCommand(
  'create',
  'Make a read-only link to a summary, and print only its address',
  {
    name: { type: 'string', description: 'The title that readers see. Default: the form’s name' },
    expires: { type: 'string', valueHint: 'date', description: 'The last day on which it works' },
    by: { type: 'string', valueHint: 'key', description: 'Split every question by this one' },
    show: { type: 'string', valueHint: 'a,b', description: 'Show the written answers to these questions' },
    omit: { type: 'string', valueHint: 'a,b', description: 'Leave these questions out' },
    preview: { type: 'boolean', description: 'Make no link, and print as JSON what readers would get' },
    ...SAVED_ARGS,
    ...FILTER_ARGS,
    outcome: { ...FILTER_ARGS.outcome, description: 'Default: complete' },
  },
  async (context, args) => {
    const { store, form: definition, formId: id } = context;
    const { handle, workspace } = definition;
    const form = { id, handle, workspace, definition, name: localise(definition).form.name, isLive: true };
    const filter = await withSaved(store, id, args.saved, parseFilter(args));
    const name = links.checkName(args.name ?? form.name);
    const expiresAt = links.checkExpiry(args.expires ?? '', filter.timezone);
    const asked = {
      filter,
      by: args.by?.trim() || undefined,
      show: keysIn(args.show),
      omit: keysIn(args.omit),
    };
    const view = checkView(await versionsLiveFirst(store.db, form), asked);
    const shared = await computeShared(store, form, view);
    const { summary } = shared;
    for (const warning of links.warningsOf(shared, view)) console.error(warning);
    console.error(
      summary
        ? `Readers get ${counted(summary.questions.length, 'question')}, from ${counted(summary.total, 'response')}.`
        : 'There are too few responses, so readers get no figures yet.',
    );
    if (args.preview) console.log(JSON.stringify(summary ?? null, null, 2));
    else await printAddress(context, await links.createSummaryLink(store.db, id, { name, view, expiresAt }));
  },
);

const list = formCommand('list', 'Print each link’s id, date, state and name', {}, async (context) => {
  const { store, form: definition, formId: id } = context;
  const versions = await versionsLiveFirst(store.db, { id, definition });
  const rows = (await listSummaryLinks(store.db, id)).map((link) => {
    const working = link.expires_at ? `until ${link.expires_at}` : 'active';
    const state = links.hasExpired(link) ? 'expired' : (links.whyUnusable(versions, link) ?? working);
    return [link.id, link.made_at, state, link.name];
  });
  printRows(rows, 'No link shares this summary.');
});

const copy = formCommand('copy', 'Print another address of a link', BY_ID, async (context, { id }) => {
  const { db } = context.store;
  const link = await links.findSummaryLink(db, context.formId, id);
  if (!link) throw links.noSuchLink(id);
  await printAddress(context, await links.copySummaryLink(db, link));
});

const revoke = formCommand(
  'revoke',
  'Stop every address of a link, at once',
  BY_ID,
  async ({ store, formId }, { id }) => {
    if ((await revokeSummaryLinks(store.db, { form: formId, id })) === 0) throw links.noSuchLink(id);
    console.error('The link no longer works.');
  },
);

export default defineCommand({
  meta: { name: 'share', description: 'Share a form’s summary with people who have no account' },
  subCommands: { create, list, copy, revoke },
});
