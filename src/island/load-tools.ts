import { element } from './element.ts';
import type { LiveForm } from './live-form.ts';
import { navigationEntry } from './revisit.ts';
import { dropDeclarativeTool, watchHost } from './webmcp-host.ts';

/** `import()`, which the entry supplies. Written here, it would bring a helper of TypeScript's into every page. */
export type ImportTools = (url: string) => Promise<{ offerTools(live: LiveForm): unknown }>;

/** One of the page's scripts may wrap the browser's host, and a move to that leaves a moment without tools. */
function afterPageScripts(): Promise<unknown> | undefined {
  if (navigationEntry()?.domContentLoadedEventStart !== 0) return undefined;
  return new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
}

/** Loads the tools' script once the page has a host. From then on, that script follows the host. */
export function loadTools(live: LiveForm, importTools: ImportTools): void {
  const { tools: src, alwaysTools } = live.data;
  if (!src) return;
  let isLoaded = false;
  const load = async (): Promise<void> => {
    if (isLoaded) return;
    isLoaded = true;
    // The page's `load` waits for a script element, and not for `import()`. An agent may list the tools at that event.
    document.head.append(element('script', { type: 'module', src }));
    const tools = await importTools(src);
    await afterPageScripts();
    tools.offerTools(live);
  };
  if (alwaysTools) void load();
  watchHost(live.signal, (host) => {
    // A polyfill takes a few tasks to free the declarative tool's name. It can do so while the script loads.
    const isNative = String(Reflect.get(host, 'registerTool')).includes('[native code]');
    if (!isNative) dropDeclarativeTool(live);
    void load();
  });
}
