import { actionFor } from '../../engine/action.ts';
import { singleUseKeys } from '../../engine/personal-link.ts';
import { own } from '../../engine/submission.ts';
import { askServer } from '../ask-server.ts';
import { find } from '../controls.ts';
import { element } from '../element.ts';
import type { Feature } from '../live-form.ts';
import { showProblems } from '../problems.ts';
import { isRevisit } from '../revisit.ts';

const TIMEOUT_MS = 10_000;

/** Where another response holds the link's `unique` value, says so in place of a form that could never be sent. */
export const usedLink: Feature = (live) => {
  const { root, data } = live;
  if (data.back?.kind === 'edit') return;
  const keys = singleUseKeys(live.engine.types, data.form);
  const served = root.querySelector<HTMLElement>('.aw-used');
  const note = served ?? element('div', { className: 'aw-note aw-used', role: 'alert', tabIndex: -1 });

  function values(): string {
    const given = keys.map((key) => [key, (own(live.verdict.input, key) ?? '') as string]);
    return new URLSearchParams(given.filter(([, value]) => value)).toString();
  }

  /** The values that the server has found free, as it has those of a page that it made just now. */
  let free = data.hasLink && !data.back && !served && !isRevisit() ? values() : '';

  function show(html: string): void {
    const hadFocus = root.matches(':focus-within');
    showProblems(live, []);
    // The server made this from the author's Markdown.
    note.innerHTML = html;
    find(root, '.aw-title').after(note);
    find(root, 'form').hidden = true;
    if (hadFocus) note.focus();
  }

  async function check(): Promise<void> {
    const [link, key] = [values(), live.key];
    if (!link || link === free) return;
    const address = `${actionFor(data.action, 'link')}&link=${encodeURIComponent(link)}`;
    const init = { method: 'POST', headers: { 'Idempotency-Key': key } };
    const { ok, usedHtml } = await askServer<{ ok: boolean; usedHtml: string }>(address, TIMEOUT_MS, init);
    // Without a reply, the next turn asks again.
    if (!ok || key !== live.key || live.sent || live.pending) return;
    if (usedHtml) {
      show(usedHtml);
      return;
    }
    free = link;
    if (note.isConnected) find(root, 'form').hidden = false;
    note.remove();
  }

  live.checkLink = () => {
    free = '';
    return check();
  };
  const submit = live.submit.bind(live);
  live.submit = async (options) => {
    const result = await submit(options);
    if (!result.success && result.errors?.some(({ field }) => keys.includes(field))) void live.checkLink!();
    return result;
  };
  // A draft, which is read later, may bring the key of a response that was stored.
  const checkSoon = (): void => queueMicrotask(() => void check());
  live.on('askwell:step', checkSoon);
  live.on('askwell:restart', () => {
    free = '';
    checkSoon();
  });
  live.on('askwell:sent', () => note.remove());
  checkSoon();
};
