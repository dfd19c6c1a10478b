/** The last look before a draft goes live. */
import { h, type Child } from 'hastscript';
import { findOwnedForm } from '../../catalogue/owned-forms.ts';
import { describeFormat } from '../../definition/format.ts';
import { revisionOf } from '../../editing/text.ts';
import { hasDiverged, type WorkingCopy } from '../../editing/working-copy.ts';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { localise } from '../../i18n/localise.ts';
import { canPublish, publishDraft, reviewDraft } from '../../publishing/draft.ts';
import { harmInWords } from '../../publishing/harm-words.ts';
import { refuseIfFilesOnly } from '../../publishing/publish.ts';
import { publisherOf } from '../../publishing/publisher.ts';
import type { Review } from '../../publishing/review.ts';
import { isError } from '../../syntax/diagnostic.ts';
import { hiddenInputs, onceField } from '../controls.ts';
import { copyable } from '../copyable.ts';
import { builderUrl, copyOf, editorUrl, type EditorVisit } from '../editor/state.ts';
import { notFound } from '../guard.ts';
import { orRefusal, page, redirect } from '../page.ts';
import { formPath } from '../route.ts';
import { count, moment, problem } from '../widgets.ts';
import { addressCard } from './address.ts';
import { changesBetween, reachNote, sentenceList } from './changes.ts';
import { problemsInWords } from './problems.ts';

/** There is no draft: perhaps it was published a moment ago, and this is Back or a second click. */
async function nothingToPublish(visit: EditorVisit, copy: WorkingCopy): Promise<Response> {
  if (!(await findOwnedForm(visit.services, visit.workspace, copy.handle))) throw notFound();
  const address = visit.workspaceUrl(`${formPath(copy.handle)}/share`);
  return redirect(visit, address, 'There is nothing new to publish: the latest text is live.');
}

function faultsCard(visit: EditorVisit, faults: string[]): Child {
  return problem(
    h(
      'p',
      h('strong', `This cannot be published yet: it has ${counted(faults.length, 'error')}.`),
      ' Nothing has changed for visitors.',
    ),
    sentenceList(faults),
    h(
      'p.row',
      h('a.button.primary', { href: builderUrl(visit) }, 'Mend it in the builder'),
      h('a', { href: editorUrl(visit) }, 'Edit the text'),
    ),
  );
}

function consent(name: string, words: string): Child {
  return h('p', h('label.consent', h('input', { type: 'checkbox', name, required: true }), ` ${words}`));
}

function harmCard(review: Review): Child {
  const { harm, submissions, definition, liveDefinition, rewordings } = review;
  const answers = `${count(submissions)} stored ${submissions === 1 ? 'response' : 'responses'}`;
  if (harm.length === 0)
    return submissions > 0 && rewordings.length === 0
      ? h('p.passed', `It does no harm to the ${answers}.`)
      : null;
  const isHarmful = harm.some(isError);
  return h(
    isHarmful ? 'div.notice.problem' : 'div.notice',
    h(
      'p',
      h('strong', isHarmful ? 'This harms stored results.' : 'Note what this means for stored results.'),
      ` The form has ${answers}, and nothing is deleted.`,
    ),
    sentenceList(harmInWords(harm, [definition, liveDefinition])),
    isHarmful ? consent('force', 'I understand, and want to publish it anyway') : null,
  );
}

function rewordingCard({ rewordings }: Review): Child {
  if (rewordings.length === 0) return null;
  return h('div.notice', h('p', h('strong', 'Check the new wording.')), sentenceList(rewordings));
}

function divergenceCard(copy: WorkingCopy): Child {
  if (!hasDiverged(copy)) return null;
  return h(
    'div.notice.problem',
    h(
      'p',
      h('strong', 'The live form has changed since this draft was begun.'),
      ' Publishing undoes whatever the draft does not have. The changes above include that.',
    ),
    consent('merged', 'I have read the changes, and want this draft live'),
  );
}

function actions(visit: EditorVisit, { handle }: WorkingCopy): Child[] {
  const { services } = visit;
  const back = h('a.button', { href: builderUrl(visit) }, 'Keep editing');
  if (!canPublish(services)) {
    const advice = 'On this site only files go live. Ask whoever deploys it to run this, commit and deploy:';
    return [h('p', advice), copyable(`npx askwell pull ${handle}`, 'the command'), h('p', back)];
  }
  const standing = services.catalogue.stateOf(handle);
  return [
    standing ? h('p', `The form is ${standing}, and stays so until you open it under History.`) : null,
    services.site.contentFolder
      ? h('p.muted', 'Publishing writes the file in your content folder.')
      : reachNote(visit),
    h('div.row.publish-actions', h('button.primary', { type: 'submit' }, 'Publish'), back),
  ];
}

async function reviewPage(
  visit: EditorVisit,
  copy: WorkingCopy,
  review: Review,
  refusal?: Refusal,
): Promise<Response> {
  const { definition, diagnostics, errors, tests, source, replaces, liveDefinition } = review;
  const { draft, original, handle } = copy;
  const name = definition ? localise(definition).form.name : handle;
  const options = { title: `Publish “${name}”`, refusal };
  const format = describeFormat(visit.services.catalogue.types);
  const problems = await problemsInWords({
    source,
    format,
    diagnostics: errors.length > 0 ? errors : diagnostics,
  });
  if (!definition || errors.length > 0)
    return page(visit, options, h('div.publish', faultsCard(visit, problems)));

  const served = visit.services.catalogue.find(handle) ?? liveDefinition;
  const changes = changesBetween(
    visit,
    { definition: served, text: original?.text },
    { definition, text: source.text },
  );
  const saver = `${draft!.savedBy}${draft!.viaAgent ? ', through an agent,' : ''}`;
  return page(
    visit,
    options,
    h(
      'form.publish',
      { method: 'post', action: editorUrl(visit, '/publish') },
      refusal ? problem(h('p', refusal.message)) : null,
      hiddenInputs({ revision: revisionOf(source.text), replaces }),
      onceField(),
      h('p.muted', `The draft was last saved by ${saver} on `, moment(draft!.savedAt), '.'),
      served || visit.form ? null : addressCard(visit, handle),
      h('section.card', h('h2', served ? 'What changes' : 'What the form asks'), ...changes),
      tests > 0
        ? h(
            'p.passed',
            tests === 1
              ? 'The test that comes with the form passes.'
              : `The ${count(tests)} tests that come with the form pass.`,
          )
        : null,
      rewordingCard(review),
      harmCard(review),
      divergenceCard(copy),
      problems.length > 0
        ? h('div.notice', h('p', h('strong', 'Worth a look')), sentenceList(problems))
        : null,
      ...actions(visit, copy),
    ),
  );
}

export async function showPublish(visit: EditorVisit): Promise<Response> {
  const copy = await copyOf(visit);
  if (!copy.draft) return nothingToPublish(visit, copy);
  return reviewPage(visit, copy, await reviewDraft(visit.services, copy));
}

/** Only what the owner was shown, and has agreed to, goes live. */
function whyNot({ body }: EditorVisit, copy: WorkingCopy, review: Review): Refusal | undefined {
  const again = 'Here is what publishing would do now.';
  if (review.errors.length > 0) return new Refusal(400, 'The draft has errors.');
  if (body.get('revision') !== revisionOf(review.source.text))
    return new Refusal(
      409,
      `Nothing was published, because ${copy.draft!.savedBy} has changed the draft since you looked. ${again}`,
    );
  if (body.get('replaces') !== String(review.replaces))
    return new Refusal(
      409,
      `Nothing was published, because another version has gone live since you looked. ${again}`,
    );
  const isUnaccepted =
    (review.harm.some(isError) && !body.has('force')) || (hasDiverged(copy) && !body.has('merged'));
  return isUnaccepted
    ? new Refusal(409, 'Nothing was published. Read the warning below, and tick its box to go ahead.')
    : undefined;
}

export async function postPublish(visit: EditorVisit): Promise<Response> {
  const { services, person } = visit;
  if (!canPublish(services)) refuseIfFilesOnly(publisherOf(services));
  const copy = await copyOf(visit);
  if (!copy.draft) return nothingToPublish(visit, copy);
  const review = await reviewDraft(services, copy);
  const refusal =
    whyNot(visit, copy, review) ??
    (await orRefusal(() =>
      publishDraft(services, copy, { ...review, definition: review.definition! }, person),
    ));
  if (refusal) return reviewPage(visit, copy, review, refusal);
  const news = services.site.contentFolder
    ? `Published: ${review.source.file} is written.`
    : 'Published. The form is live.';
  return redirect(visit, visit.workspaceUrl(`${formPath(copy.handle)}/share`), news);
}
