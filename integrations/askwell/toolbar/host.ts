import { nativeHost, type Host } from '../../../src/island/webmcp-host.ts';
import type { FormElement, LiveForm } from '../../../src/island/live-form.ts';
import { claimsOn, claimTools } from '../../../src/tools/claims.ts';
import type { FormTool } from '../../../src/tools/tool.ts';

export type Tool = WebMCP.ModelContextTool;

/** A site may call `registerFormTools` at any time, and production code has no event to say so. */
const LOOK_EVERY_MS = 200;

/** Where the browser has no host, the form has not loaded its tools. */
async function loadTools(live: LiveForm): Promise<void> {
  const { tools, alwaysTools } = live.data;
  if (!tools || alwaysTools || nativeHost()) return;
  const script = (await import(/* @vite-ignore */ tools)) as { offerTools(live: LiveForm): unknown };
  script.offerTools(live);
}

/**
 * Offers whatever the page's forms offer to a host of the toolbar's own, beside any that the browser has.
 * Calls so take an agent's route, through the site's hooks.
 */
export function watchTools(onChange: (tools: Tool[]) => void): void {
  const registered = new Set<Tool>();
  let timer: number | undefined;
  // A new catalogue arrives as many removals and additions.
  const changed = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => onChange([...registered]));
  };
  const host: Host = {
    registerTool(tool) {
      registered.add(tool);
      changed();
      return () => {
        registered.delete(tool);
        changed();
      };
    },
  };

  const mirrors = new WeakMap<LiveForm, { tools: FormTool[]; release: () => void }>();
  function mirror(live: LiveForm): void {
    const last = mirrors.get(live);
    if (!last) void loadTools(live);
    const tools = claimsOn(live).flatMap((claim) => (claim.host === host ? [] : claim.tools));
    if (last?.tools.length === tools.length && tools.every((tool) => last.tools.includes(tool))) return;
    mirrors.set(live, { tools, release: claimTools({ live, host, tools }) });
    last?.release();
  }
  function look(): void {
    for (const { askwell } of document.querySelectorAll<FormElement>('[data-askwell]'))
      if (askwell) mirror(askwell);
  }
  look();
  setInterval(look, LOOK_EVERY_MS);
}
