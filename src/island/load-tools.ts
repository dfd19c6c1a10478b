import { dropDeclarativeTool, watchHost } from './host.ts';
import type { LiveForm } from './live-form.ts';

/** `import()`, which the entry supplies: written here, it would bring a helper of TypeScript's into every page. */
export type Load = (url: string) => Promise<{ offerTools(live: LiveForm): (() => void) | undefined }>;

export function loadTools(live: LiveForm, load: Load): void {
  const { tools: src, alwaysTools } = live.data;
  if (!src) return;
  let release: (() => void) | undefined;
  const offer = (): void => {
    void load(src).then((tools) => {
      release?.();
      release = tools.offerTools(live);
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
