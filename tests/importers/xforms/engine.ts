/** Runs ODK's own engine, which expects a browser's DOM and reads dates in the process's time zone. */
import type { RootNode } from '@getodk/xforms-engine';
import { JSDOM } from 'jsdom';
import type { FileSource } from '../../../src/syntax/referred-files.ts';

const DOM_NAMES = [
  'document',
  'DOMParser',
  'Node',
  'XMLDocument',
  'XMLSerializer',
  'Element',
  'Document',
] as const;

/** Gives the function that takes the DOM away again. */
export function installDom(): () => void {
  const { window } = new JSDOM();
  const zone = process.env.TZ;
  process.env.TZ = 'UTC';
  for (const name of DOM_NAMES) Reflect.set(globalThis, name, window[name]);
  // Its parser asks for this on Node, though it has its WebAssembly inline.
  Reflect.set(globalThis, '__dirname', import.meta.dirname);
  return () => {
    for (const name of [...DOM_NAMES, '__dirname']) Reflect.deleteProperty(globalThis, name);
    if (zone === undefined) delete process.env.TZ;
    else process.env.TZ = zone;
  };
}

/** Gives the function that starts a blank response. The form's files come from `files` alone. */
export async function loadXForm(xml: string, files: FileSource): Promise<() => RootNode> {
  const { loadForm } = await import('@getodk/xforms-engine');
  const form = await loadForm(xml, {
    missingResourceBehavior: 'BLANK',
    fetchFormAttachment: ({ href }) => {
      const found = files(decodeURIComponent(href.split('/').at(-1)!), Infinity);
      const isThere = found instanceof Uint8Array;
      const headers = { 'content-type': href.endsWith('.csv') ? 'text/csv' : 'text/xml' };
      return Promise.resolve(
        new Response(isThere ? Buffer.from(found) : '', { status: isThere ? 200 : 404, headers }),
      );
    },
  });
  if (form.status === 'failure') throw new Error(`The engine cannot load the form: ${form.error.message}`);
  return () => form.createInstance().root;
}
