/** Only the Studio's tab offers this, where an owner confirms it. `/mcp` does not. */
import { formUrl } from '../../config/urls.ts';
import { describeFormat } from '../../definition/format.ts';
import { hasDiverged } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { localise } from '../../i18n/localise.ts';
import { differences } from '../../publishing/differences.ts';
import { canPublish, publishDraft, reviewDraft } from '../../publishing/draft.ts';
import { harmInWords } from '../../publishing/harm-words.ts';
import { refuseIfFilesOnly } from '../../publishing/publish.ts';
import { publisherOf } from '../../publishing/publisher.ts';
import { formatDiagnostic } from '../../syntax/diagnostic.ts';
import type { Proposal } from '../contracts/proposal.ts';
import { BadArguments } from './call.ts';
import { fieldChanges } from './field-changes.ts';
import { copyIn, noSuchForm } from './find.ts';
import type { Planner } from './plan.ts';

export const planPublish: Planner = async (scope, args) => {
  const { services, workspace } = scope;
  if (!canPublish(services)) refuseIfFilesOnly(publisherOf(services));
  const handle = (args.form as string).normalize();
  const copy = await copyIn(scope, handle);
  if (!copy.current) throw await noSuchForm(scope, handle);
  if (!copy.draft) throw new Refusal(409, 'This form has no draft, so its latest text is live already.');

  const review = await reviewDraft(services, copy);
  const { definition, liveDefinition, errors, harm, rewordings, tests } = review;
  if (!definition || errors.length > 0) {
    const faults = errors.map((each) => ({
      field: 'form',
      code: 'definition',
      message: formatDiagnostic(each),
    }));
    throw new BadArguments(faults, 'The draft has errors, so nothing was asked or published.');
  }
  const { version, kind, locales } = definition;
  const { name } = localise(definition).form;
  // The list of fields leaves out the form's own settings, such as who may answer and where its ending leads.
  const settings = differences(liveDefinition, definition, describeFormat(services.catalogue.types))
    .filter((each) => each.kind === 'Form' || each.kind === 'Page')
    .flatMap(({ details }) => details.map((detail) => `${detail.name}: ${detail.after || 'not set'}`));
  const facts: Proposal['facts'] = [
    ['Workspace', workspace],
    ['Form', name],
    ['Version', version],
    ['Draft saved by', copy.draft.savedBy],
    ['Tests', tests > 0 ? `${counted(tests, 'test')}, with no failure` : 'None'],
    ['Changed settings', settings.join('\n')],
    ['Harm to stored answers', harmInWords(harm, [definition, liveDefinition]).join('\n')],
    ['Changed wording', rewordings.join('\n')],
    [
      'Warning',
      hasDiverged(copy)
        ? 'The live form has changed since this draft was begun. Publishing undoes that.'
        : '',
    ],
  ];
  return {
    proposal: {
      title: 'Publish this form?',
      consequence:
        'Visitors get it within seconds. A static host or a prerendered page shows it after the next build.',
      facts: facts.filter(([, value]) => value !== ''),
      fields: fieldChanges(liveDefinition, definition),
    },
    async act(actor) {
      await publishDraft(services, copy, { ...review, definition }, actor);
      const url = kind === 'survey' ? formUrl(services.site, definition, locales[0]!) : undefined;
      return {
        result: { form: handle, version, live: true, url },
        notice: `“${name}” is published.`,
        about: { form: handle },
      };
    },
  };
};
