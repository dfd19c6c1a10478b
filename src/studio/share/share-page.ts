import { h, type Child } from 'hastscript';
import { openApiUrl } from '../../config/urls.ts';
import { exampleFor } from '../../samples/example.ts';
import { findDraft } from '../../store/drafts.ts';
import { copyable } from '../copyable.ts';
import { fillOf, stateBadge, stateOf, type FormState } from '../form-state.ts';
import { page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { resultsSection } from '../sharing/share-section.ts';
import { withCode } from '../widgets.ts';
import { apiCommands, askwell, exportCommands, type Command } from './commands.ts';
import { embedSection } from './embed.ts';
import { chosenLocale, hasPublicLink, linkOf, linksSection } from './links.ts';

const MEANINGS: Partial<Record<FormState['name'], string>> = {
  Live: 'It takes answers.',
  Scheduled: 'It takes no answers yet, but you can share it ahead.',
  Closed: 'It takes no answers.',
  Full: 'It takes no more answers.',
  Archived: 'It takes no answers.',
  'No longer served': 'There is nothing to share, but its answers can still be exported.',
};

const RESTRICTIONS = {
  key: 'Only a sender with a key can answer, so there is no link for everyone.',
  invite:
    'Only a person with an invitation can answer. Each invitation is a link of its own, which works once.',
};

async function stateLines(visit: FormVisit, state: FormState): Promise<Child[]> {
  const { db, workspace, form, role } = visit;
  const isOwner = role === 'owner' && form.isLive;
  const hasDraft = form.isLive && (await findDraft(db, workspace, form.handle));
  const change =
    isOwner &&
    (state.name === 'Full' ? null : h('a', { href: visit.formUrl('/history') }, 'Open, close or schedule'));
  return [
    h(
      'p.state-line',
      stateBadge(state),
      h('span', MEANINGS[state.name]),
      state.detail ? h('span.muted', state.detail) : null,
      change || null,
    ),
    hasDraft
      ? h(
          'p.notice',
          'People do not see the changes in the draft until it is published. ',
          isOwner ? h('a', { href: visit.formUrl('/edit/publish') }, 'Review the changes') : null,
        )
      : null,
  ];
}

function withoutLink(visit: FormVisit): Child {
  const { kind, access } = visit.form.definition;
  const manage = access === 'invite' ? 'Make invitations' : 'Issue a key';
  return h(
    'section.card',
    h('h2', kind === 'feedback' ? 'This form has no page' : 'This form is not public'),
    kind === 'feedback' ? h('p', 'Your app asks the questions, and posts the answers to the API.') : null,
    access ? h('p', RESTRICTIONS[access]) : null,
    access && visit.role === 'owner'
      ? h('p', h('a.button.primary', { href: visit.formUrl('/access') }, manage))
      : null,
  );
}

async function commandsFor(visit: FormVisit, state: FormState): Promise<Command[]> {
  const { origin, form, workspace, services } = visit;
  const { site, catalogue } = services;
  const { definition, handle } = form;
  if (!form.isLive) return exportCommands(handle, '--workspace', workspace);
  const canSubmit = state.name === 'Live' && definition.access !== 'invite';
  const example = canSubmit ? await exampleFor(definition, catalogue.types) : undefined;
  const commands = [...apiCommands({ origin, site, definition }, example), ...exportCommands(handle)];
  if (site.contentFolder || catalogue.isBuilt(definition)) return commands;
  const note = 'The live version was published here, and the site was not built from it.';
  return [...commands, { title: 'Write its file into the repository', note, text: askwell('pull', handle) }];
}

function commandsSection({ services, form }: FormVisit, commands: Command[]): Child[] {
  const items = commands.map(({ title, note, text }) =>
    h('li', h('h3', title), note ? h('p.muted', note) : null, copyable(text, `the command: ${title}`)),
  );
  const where =
    'For bash or zsh. Run those with `npx` in the site’s folder, with the server’s `ASKWELL_DATABASE_URL`.';
  const isListed = form.isLive && !form.definition.access;
  const reference = isListed
    ? [' The API is described in ', h('a', { href: openApiUrl(services.site) }, 'OpenAPI'), '.']
    : [];
  return [h('h2', 'Commands'), h('p.muted', withCode(where), ...reference), h('ul.card.commands', items)];
}

export async function sharePage(visit: FormVisit): Promise<Response> {
  const { services, form } = visit;
  const state = stateOf(services.catalogue, form, await fillOf(services, form));
  const locale = chosenLocale(visit);
  const ways = hasPublicLink(visit)
    ? [linksSection(visit, locale), ...embedSection(visit, linkOf(visit, locale), locale)]
    : [form.isLive ? withoutLink(visit) : null];
  return page(
    visit,
    { title: 'Share', tab: '/share' },
    ...(await stateLines(visit, state)),
    ...ways,
    ...(await resultsSection(visit)),
    ...commandsSection(visit, await commandsFor(visit, state)),
  );
}
