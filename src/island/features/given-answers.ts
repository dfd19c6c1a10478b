import { hasContent, type Input } from '../../engine/input.ts';
import { findAll } from '../controls.ts';
import type { Feature, LiveForm } from '../live-form.ts';

function givenInput({ verdict: { slots, input } }: LiveForm): Input {
  const given = [...slots].filter(
    ([path, { field, type, scope }]) =>
      !scope.prefix && (field.locked ?? (type?.isFromLink && hasContent(input[path]))),
  );
  return Object.fromEntries(given.map(([path]) => [path, input[path]]));
}

/** Locked and hidden fields hold what the link, a default or the site's script gave. No draft may change that. */
export const givenAnswers: Feature = (live) => {
  /** Hidden fields that only a draft has set. A new response does not inherit them. */
  const fromDraft = new Set<HTMLInputElement>();
  // The site's script may yet set one, even to the same value.
  const observer = new MutationObserver((changes) => {
    for (const { target } of changes) fromDraft.delete(target as HTMLInputElement);
  });

  live.restore = (input, numbers) => {
    live.update();
    const blank = findAll<HTMLInputElement>(live.root, '[type=hidden]').filter(({ value }) => !value);
    live.fill({ ...input, ...givenInput(live) }, numbers);
    for (const control of blank) {
      fromDraft.add(control);
      observer.observe(control, { attributes: true });
    }
  };
  live.on('askwell:restart', () => {
    observer.disconnect();
    for (const control of fromDraft) control.value = '';
    fromDraft.clear();
    live.update();
  });
};
