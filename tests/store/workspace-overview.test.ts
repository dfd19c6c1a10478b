import { describe, expect, test } from 'vitest';
import { putDraft } from '../../src/store/drafts.ts';
import { activityIn, draftOpeningsIn, knownHandles } from '../../src/store/workspace-overview.ts';
import { definition, ENGINES, openForTest, submission } from './fixtures.ts';

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('a workspace’s overview has its own forms and drafts, without spam', async () => {
    const store = await openForTest(await createUrl());
    const foreign = { ...definition('v1', [], 'foreign'), workspace: 'other' };
    await store.saveVersions([definition('v1'), definition('v1', [], 'quiet'), foreign]);
    const ids: string[] = [];
    for (const status of ['new', 'new', 'resolved', 'spam'] as const)
      ids.push(((await store.addSubmission(submission({ status }))) as { id: string }).id);
    const saved = {
      savedBy: 'Owner',
      savedAt: '2030-01-01T00:00:00.000Z',
      handle: 'long',
      file: 'long.yaml',
    };
    const draft = {
      ...saved,
      workspace: 'default',
      text: 'é'.repeat(30_000),
      ancestors: [],
      viaAgent: false,
    };
    await putDraft(store.db, draft, undefined);

    const latestAt = (await store.getSubmissionOf('meetup', ids[2]!))!.submittedAt;
    expect(Object.fromEntries(await activityIn(store.db, 'default'))).toEqual({
      meetup: { unread: 2, total: 3, latestAt, hasIncomplete: false },
      quiet: { unread: 0, total: 0, hasIncomplete: false },
    });
    expect(await draftOpeningsIn(store.db, 'default')).toEqual([{ ...saved, opening: 'é'.repeat(20_000) }]);
    expect(await draftOpeningsIn(store.db, 'other')).toEqual([]);
    expect((await knownHandles(store.db)).sort()).toEqual(['foreign', 'long', 'meetup', 'quiet']);
  });
});
