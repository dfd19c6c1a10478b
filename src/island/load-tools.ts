import { dropDeclarativeTool, watchHost } from './webmcp-host.ts';
import type { LiveForm } from './live-form.ts';
import { navigationEntry } from './revisit.ts';

/** `import()`, which the entry supplies: written here, it would bring a helper of TypeScript's into every page. */
export type Load = (url: string) => Promise<{ offerTools(live: LiveForm): (() => void) | undefined }>;

/** One of the page's scripts may wrap the browser's host, and a move to that leaves a moment without tools. */
function afterPageScripts(): Promise<unknown> | undefined {
  if (navigationEntry()?.domContentLoadedEventStart !== 0) return undefined;
  return new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
}

export function loadTools(live: LiveForm, load: Load): void {
  const { tools: src, alwaysTools } = live.data;
  if (!src) return;
  let release: (() => void) | undefined;
  const offer = (): void => {
    void load(src).then(async (tools) => {
      await afterPageScripts();
      const releaseLast = release;
      release = tools.offerTools(live);
      // Afterwards, so that a host that has the tools already sees no change.
      releaseLast?.();
    });
    // The page's `load` waits for a script element, and not for `import()`. An agent may list the tools at that event.
    document.head.append(Object.assign(document.createElement('script'), { type: 'module', src }));
  };
  // That script follows the page's host by itself.
  if (alwaysTools) offer();
  watchHost(live.signal, (host) => {
    // A polyfill takes a few tasks to free the declarative tool's name. It can do so while the script loads.
    if (!String(Reflect.get(host, 'registerTool')).includes('[native code]')) dropDeclarativeTool(live);
    if (!alwaysTools) offer();
  });
}
