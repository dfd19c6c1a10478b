import { BASE_PARAMETER } from '../../engine/back-links.ts';
import { stepsOf } from '../../engine/paging.ts';
import { setInAction } from '../action-query.ts';
import { find, findAll } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** The page at an edit link. Its submit is the usual one, to an address that names the response. */
export const edit: Feature = (live) => {
  const { root, data, intents } = live;
  if (data.back?.kind !== 'edit') return;
  const snapshot = (): string => JSON.stringify(live.verdict.input);
  const saveButton = find(root, '.aw-stop');
  let settled: string | undefined;
  let isPosting = false;

  const editing: NonNullable<typeof live.edit> = {
    reopen() {
      editing.isReopening = true;
      live.reset();
      editing.isReopening = false;
      find(root, '.aw-cancel').hidden = false;
      settled = snapshot();
    },
    leave() {
      isPosting = true;
      location.reload();
    },
  };
  live.edit = editing;

  intents.save = () => void live.submit();
  const paint = (): void => {
    saveButton.hidden = (live.steps?.current ?? Infinity) >= stepsOf(live.verdict).at(-1)!;
  };
  live.on('askwell:step', paint);
  live.onUpdate(() => {
    settled ??= snapshot();
    isPosting = false;
    paint();
  });

  live.on('askwell:sent', () => {
    const { revision, answers, outcome = 'complete' } = live.sent!;
    setInAction(live, BASE_PARAMETER, revision);
    data.opening = live.verdict.input;
    live.places?.hold({ answers, outcome });
    // The ending says where the person stands now.
    for (const note of findAll(root, '.aw-back')) note.hidden = true;
  });

  // There is no draft, so the browser asks before it lets changes go.
  live.on('formdata', () => (isPosting = true));
  live.onWindow('beforeunload', (event) => {
    if (!live.sent && !isPosting && settled !== snapshot()) event.preventDefault();
  });
};
