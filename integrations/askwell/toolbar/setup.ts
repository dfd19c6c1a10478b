import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { AstroConfig, HookParameters } from 'astro';
import { jsonScript, stringify } from '../../../src/markup/stringify.ts';

export const TOOLBAR_APP: Parameters<HookParameters<'astro:config:setup'>['addDevToolbarApp']>[0] = {
  id: 'askwell',
  name: 'Agent tools',
  icon: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" fill="none" stroke="currentColor" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true"><path d="M2 3h16v11H9l-4 4v-4H2z"/><path d="m7 8.5 2 2 4-4"/></svg>',
  entrypoint: fileURLToPath(new URL('./app.js', import.meta.url)),
};

/** What Astro adds to a page that it renders. It adds nothing to a whole Response, as Askwell's pages are. */
export function toolbarScripts({ devToolbar, root }: AstroConfig): string {
  if (!devToolbar.enabled) return '';
  const { version } = createRequire(root)('astro/package.json') as { version: string };
  const metadata = { root: fileURLToPath(root), version, debugInfo: '', placement: devToolbar.placement };
  return [
    stringify([jsonScript('application/json', metadata)]),
    '<script>window.__astro_dev_toolbar__ = JSON.parse(document.currentScript.previousSibling.text)</script>',
    '<script type="module" src="/@id/astro/runtime/client/dev-toolbar/entrypoint.js"></script>',
  ].join('');
}
