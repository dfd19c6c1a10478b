import { find } from '../controls.ts';
import type { Feature, LiveForm } from '../live-form.ts';
import { dropDeclarativeTool } from '../webmcp-host.ts';

/** A host that sends files has shown the blank form, which must not be filled in as a new response. */
function goToServer(live: LiveForm, link: string): void {
  const { root, data } = live;
  // No agent should fill it either, and Chromium can crash on tools that come as their page goes.
  data.tools = undefined;
  dropDeclarativeTool(live);
  // Nor does it need a start, and a page that has its assigned values asks for none.
  data.assigned ??= {};
  find(root, 'form').hidden = true;
  const [address = '', query] = data.action.split('?');
  const home = /(?:^|&)home=([^&]*)/.exec(query!)?.[1];
  // A post would tell the server the static site's origin. A GET does not, so the address has it.
  const from = home ? `&home=${encodeURIComponent(location.origin)}${home}` : '';
  location.replace(
    `${address.replace(/page(\/?)$/, 'view$1')}?${link}${home?.startsWith('%2F') ? from : ''}`,
  );
}

async function copy({ data }: LiveForm, button: HTMLElement): Promise<void> {
  const box = button.closest('.aw-link')!;
  const input = find(box, 'input') as HTMLInputElement;
  const status = find(box, '[role=status]');
  status.textContent = '';
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Over plain HTTP and in a frame there is no clipboard. If the older way fails too, the link stays selected.
    input.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (!document.execCommand('copy')) return;
  }
  status.textContent = data.messages.linkCopied!;
}

/** What edit links and resume links share. */
export const backLink: Feature = (live) => {
  const { root, data, intents } = live;
  const link = /[?&](_(?:edit|resume)=aw[er]_\w+)/.exec(location.search)?.[1];
  if (link && !data.back) goToServer(live, link + (/[?&]_cancel\b/.test(location.search) ? '&_cancel' : ''));
  intents.copy = (_, button) => void copy(live, button);
  // The next person at this device must not find the last one's link.
  live.on('askwell:restart', () => find(root, '.aw-thanks>div').replaceChildren());
  if (!data.back) return;
  // The response was sent or changed while this page was in the history, so the server must make it afresh.
  live.on('askwell:restart', () => {
    if (live.edit?.isReopening) return;
    root.hidden = true;
    location.reload();
  });
};
