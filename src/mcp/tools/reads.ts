import type { Input } from '../../engine/input.ts';
import { own, type Submission } from '../../engine/submission.ts';
import { hasPlaces } from '../../engine/vacancies.ts';
import { localise } from '../../i18n/localise.ts';
import { describeChecks, describeFields } from '../../tools/describe.ts';
import type { OwnerResult } from '../contracts/contract.ts';
import { OWNER_READ_TOOLS } from '../contracts/reads.ts';
import { portionOf } from '../../tools/tool.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { FormId } from '../../store/forms/id.ts';
import { listDrafts } from '../../store/drafts.ts';
import { revisionOf } from '../../editing/text.ts';
import { describeSavedFilters } from '../../results/where/saved.ts';
import { formsInReach, reaches } from '../../catalogue/reach.ts';
import { changedAnswers, editsIn } from '../../results/edits.ts';
import { placesOf } from '../../store/places/read.ts';
import { countsByOutcome } from '../../store/submissions/by-outcome.ts';
import { countsByStatus } from '../../store/submissions/counts.ts';
import { countEvents, timelineOf } from '../../store/submissions/timeline.ts';
import { clip, clipped, pieceOf } from './clip.ts';
import { checkArguments, orFailure, type ToolContext } from './call.ts';
import { findSubmissions } from './find-submissions.ts';
import { copyIn, formIn, noSuchForm, submissionIn } from './find.ts';
import { LISTED_ANSWERS, listPage } from './list-submissions.ts';
import { summariseForm } from './summarize-form.ts';

type ReadTool = (scope: ToolContext, args: Input, signal?: AbortSignal) => Promise<object>;

const ONE_ITEM = { text: 2000, total: 10_000 };

function clippedPortion(items: object[], offset: unknown): ReturnType<typeof portionOf<object>> {
  const bounded = items.map((item) => clipped(item, ONE_ITEM));
  return portionOf(bounded, offset);
}

const listForms: ReadTool = async (scope, { offset }) => {
  const { services, workspace } = scope;
  const published = await formsInReach(scope);
  const drafted = (await listDrafts(services.store.db, workspace)).map(({ handle }) => handle);
  const drafts = new Set(drafted.filter((handle) => reaches(scope, handle)));
  const described = published.map(async ({ id, handle, name, definition: { kind }, isLive }) => {
    const submissions = await countsByStatus(services.store.db, id);
    const outcomes = await countsByOutcome(services.store.db, id);
    return { form: handle, name, kind, live: isLive, has_draft: drafts.has(handle), submissions, outcomes };
  });
  const unpublished = drafts.difference(new Set(published.map(({ handle }) => handle)));
  const onlyDrafts = [...unpublished].map((form) => ({ form, live: false, has_draft: true }));
  const [forms, more] = clippedPortion([...(await Promise.all(described)), ...onlyDrafts], offset);
  return { workspace, forms, ...more };
};

const getSource: ReadTool = async (scope, args) => {
  const handle = (args.form as string).normalize();
  const { current, original } = await copyIn(scope, handle);
  if (!current) throw await noSuchForm(scope, handle);
  const [source, more] = pieceOf(current.text, args.offset);
  const revision = revisionOf(current.text);
  const draft = revision !== revisionOf(original?.text);
  const forSaving = scope.maySaveDrafts && { file: current.file, revision };
  return { form: handle, draft, ...forSaving, source, ...more };
};

/** Each `filter` can be given to a tool as it is, so none is cut short: those that do not fit are only named. */
async function savedFilters({ services }: ToolContext, form: FormId): Promise<object> {
  let room = ONE_ITEM.total;
  const saved = (await describeSavedFilters(services.store.db, form)).map(({ name, query, problem }) => {
    room -= JSON.stringify([query, problem]).length;
    return room < 0 ? { name, truncated: true } : { name, filter: query, problem };
  });
  return saved.length > 0 ? { saved_filters: saved } : {};
}

const getForm: ReadTool = async (scope, args) => {
  if (args.source) return getSource(scope, args);
  const { id, handle, definition, isLive } = await formIn(scope, args.form as string);
  const { form } = localise(definition);
  const { name, description, kind, version, locales, opens, closes, limit, access = 'public' } = form;
  const { waitlist, editable, resume, funnel, partials } = form;
  const life = { waitlist, editable, resume, funnel, partials };
  const settings = { name, kind, version, locales, opens, closes, limit, access, ...life, description };
  const places =
    hasPlaces(form) || form.quotas
      ? clipped(await placesOf(scope.services.store.db, id), ONE_ITEM)
      : undefined;
  const [fields, more] = clippedPortion(describeFields(form), args.offset);
  const about = clipped({ ...settings, checks: describeChecks(form.checks) }, ONE_ITEM);
  return {
    form: handle,
    live: isLive,
    ...about,
    places,
    ...(!args.offset && (await savedFilters(scope, id))),
    fields,
    ...more,
  };
};

async function latestEvents({ services }: ToolContext, submission: Submission): Promise<object> {
  const total = await countEvents(services.store.db, submission.id);
  const events = await timelineOf(services.store.db, submission.id);
  const edits = editsIn(submission, events);
  const told = events.map((event) => {
    const edit = edits.get(event);
    return edit ? { ...event, earlier: undefined, answers: changedAnswers(edit) } : event;
  });
  const [timeline] = clippedPortion(told.reverse(), 0);
  return { timeline, older_events_left_out: total > timeline.length ? total - timeline.length : undefined };
}

const getSubmission: ReadTool = async (scope, args) => {
  const { id, field, offset } = args as { id: string; field?: string; offset?: number };
  const { submission, labels } = await submissionIn(scope, id);
  if (field !== undefined) {
    const answer = own(submission.answers, field);
    if (answer === undefined)
      throw new Refusal(404, `This submission has no answer to “${field}”. Call without field for its keys.`);
    const [text, more] = pieceOf(typeof answer === 'string' ? answer : JSON.stringify(answer), offset);
    return { id, field, text, ...more };
  }
  const all = Object.entries(submission.answers).map(([key, answer]) => ({
    key,
    label: clip(labels.get(key), LISTED_ANSWERS).value,
    ...clip(answer, ONE_ITEM),
  }));
  const [answers, more] = portionOf(all, offset);
  return {
    submission: { ...submission, answers: Object.fromEntries(answers.map(({ key, value }) => [key, value])) },
    labels: Object.fromEntries(answers.map(({ key, label }) => [key, label])),
    truncated_answers: answers.filter(({ truncated }) => truncated).map(({ key }) => key),
    ...(await latestEvents(scope, submission)),
    ...more,
  };
};

const READS: Record<keyof typeof OWNER_READ_TOOLS, ReadTool> = {
  list_forms: listForms,
  get_form: getForm,
  list_submissions: listPage,
  get_submission: getSubmission,
  find_submissions: findSubmissions,
  summarize_form: summariseForm,
};

/** One of the reads, for remote MCP and for a Studio tab. It never rejects. `signal` ends a scan. */
export function runRead(
  scope: ToolContext,
  name: string,
  given: unknown,
  signal?: AbortSignal,
): Promise<OwnerResult> {
  return orFailure(scope.services, async (): Promise<OwnerResult> => {
    const read = own(READS, name);
    if (!read) throw new Refusal(404, `The reads are ${Object.keys(READS).join(', ')}.`);
    const args = checkArguments(own(OWNER_READ_TOOLS, name)!, given);
    return { success: true, ...(await read(scope, args, signal)) };
  });
}
