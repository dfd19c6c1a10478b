import { KEY_PARAMETER } from '../../engine/opening.ts';
import { missingFromLink, requiredLinkKeys } from '../../engine/required-link.ts';
import { find, findAll } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Where the link lacks a required value, says so in place of a form that could never be sent. */
export const requiredLink: Feature = (live) => {
  const { root, data } = live;
  const keys = requiredLinkKeys(live.engine.types, data.form);
  const note = root.querySelector<HTMLElement>('.aw-incomplete');
  if (!note) return;

  const paint = (): void => {
    const fault = live.sent ? undefined : missingFromLink(live.verdict, keys);
    live.linkFault = fault;
    // After a plain post the page holds the person's answers, and says so already.
    if (data.address && fault) return;
    const form = find(root, 'form');
    if (fault) form.hidden = true;
    else if (!note.hidden && !live.sent) form.hidden = false;
    note.hidden = !fault;
    if (fault && note.textContent !== fault.message) note.textContent = fault.message;
  };

  function watch(): void {
    live.onUpdate(paint);
    live.on('askwell:restart', paint);
    // The site's script may yet set the value.
    const observer = new MutationObserver(() => live.update());
    for (const control of findAll<HTMLInputElement>(root, '[type=hidden]'))
      if (keys.includes(control.name)) observer.observe(control, { attributeFilter: ['value'] });
    live.signal.addEventListener('abort', () => observer.disconnect());
    paint();
  }

  // An invitation list's values are still on their way to a static page.
  if (data.action.includes(`${KEY_PARAMETER}=`)) void Promise.resolve(live.toolQueue).then(watch);
  else watch();
};
