/**
 * A draft may be opened by the next person at the device, who must not find the form signed. So it holds only a
 * token, and the signature stays with the tab, for a reload, Back and a change of language.
 */
import { hasContent, isRecord, type Input } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import { draftName } from '../draft-store.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { navigationEntry } from '../revisit.ts';
import { newKey } from '../submit.ts';

/** A copy of the input, with `change` applied to each signature in it. */
function withSignatures(live: LiveForm, input: Input, change: (raw: unknown) => unknown): Input {
  const verdict = live.judge(structuredClone(input));
  for (const { field, type, scope } of verdict.slots.values()) {
    const raw = own(scope.input, field.key);
    if (type?.isBinding && hasContent(raw)) scope.input[field.key] = change(raw);
  }
  return verdict.input;
}

export const signatures: Feature = (live) => {
  live.forDraft = (input) => withSignatures(live, input, tokenFor);
  const restore = live.restore.bind(live);
  live.restore = (input, numbers) => restore(withSignatures(live, input, signatureOf), numbers);

  const prefix = `askwell:signature:${draftName(live)} `;

  function items(): string[] {
    try {
      return Object.keys(sessionStorage).filter((name) => name.startsWith(prefix));
    } catch {
      // A browser that blocks cookies, as many do in a frame, refuses its storage too.
      return [];
    }
  }

  function tokenFor(raw: unknown): unknown {
    const text = JSON.stringify(raw);
    try {
      const item = items().find((name) => sessionStorage.getItem(name) === text) ?? prefix + newKey();
      sessionStorage.setItem(item, text);
      return { token: item.slice(prefix.length) };
    } catch {
      // If the storage is full, the draft is kept without it.
      return '';
    }
  }

  function signatureOf(raw: unknown): unknown {
    const item = isRecord(raw) && items().find((name) => name === prefix + String(raw.token));
    const text = item && sessionStorage.getItem(item);
    return text ? JSON.parse(text) : '';
  }

  function forgetAllBut(input: Input): void {
    const shown = new Set<string | null>();
    withSignatures(live, input, (raw) => shown.add(JSON.stringify(raw)));
    for (const item of items()) if (!shown.has(sessionStorage.getItem(item))) sessionStorage.removeItem(item);
  }

  // Someone who comes by a link may be another person, at a tablet that stays on one tab.
  if (navigationEntry()?.type === 'navigate' && !live.data.address) forgetAllBut({});
  live.on('askwell:sent', () => forgetAllBut({}));
  // After a return from the back-forward cache, the draft's own signature is put back straight after the restart.
  live.on('askwell:restart', () => queueMicrotask(() => forgetAllBut(live.verdict.input)));
  live.on('askwell:hide', () => forgetAllBut(live.verdict.input));
};
