import type { Page } from 'playwright-core';

export const BASIC = ['describe_form', 'submit_form'];

export const survey = (name: string, more = '') => `name: ${name}
${more}
fields:
  - { key: word, type: text, label: ${name} word, required: true }
`;

const page = (body: string) => `---
import { Survey } from 'askwell/components';
import { registerFormTools } from 'askwell/webmcp';
registerFormTools('tea')();
---
<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><title>Page</title></head>
  <body>
    ${body}
    <script>
      import { registerFormTools } from 'askwell/webmcp';
      Object.assign(window, { registerFormTools, stopEarly: window.early?.(registerFormTools) });
    </script>
  </body>
</html>
`;

/** Pages whose own script, bundled by Vite, puts `registerFormTools` on the window. */
export const FILES = {
  'public/favicon.ico': '',
  'content/surveys/tea.yaml': survey('Tea'),
  'content/surveys/quiet.yaml': survey('Quiet', 'agents: off'),
  'content/surveys/long.yaml': `resume: true\n${survey('Long')}`,
  'src/pages/long.astro': page('<Survey id="long" />'),
  'src/pages/one.astro': page('<Survey id="tea" />'),
  'src/pages/off.astro': page('<Survey id="quiet" />'),
  'src/pages/two.astro': page('<Survey id="tea" /><Survey id="quiet" />'),
};

/** `makeHost(kind, slow)` refuses duplicates, as a browser does, and takes tools back in one way only. */
const STAND_INS = `
window.warnings = [];
console.warn = (...parts) => warnings.push(parts.join(' '));
window.makeHost = (kind = 'signal', slow = false) => {
  const later = (work) => (slow ? new Promise((done) => setTimeout(done, 20)).then(work) : work());
  const host = {
    tools: {}, added: 0, closed: 0,
    names: () => Object.keys(host.tools).sort(),
    call: (name, args = {}) => host.tools[name].execute(args),
    close: () => host.closed++,
    registerTool: (tool, options) => later(() => {
      if (kind === 'signal') options.signal.throwIfAborted();
      if (host.tools[tool.name]) throw new Error('Duplicate');
      host.tools[tool.name] = tool;
      host.added++;
      host.exposedTo = options.exposedTo;
      const drop = () => void delete host.tools[tool.name];
      if (kind === 'signal') options.signal.addEventListener('abort', drop);
      return { handle: { unregister: () => later(drop) }, function: () => later(drop) }[kind];
    }),
  };
  if (kind === 'name') host.unregisterTool = (name) => later(() => void delete host.tools[name]);
  return host;
};
window.host = makeHost();
window.extra = (name, more) => ({ name, description: 'Extra.', execute: () => ({ from: name }), ...more });
`;

export const withStandIns =
  (more = '') =>
  (blank: Page) =>
    blank.addInitScript(STAND_INS + more);

export const NO_NATIVE = 'delete Document.prototype.modelContext; delete Navigator.prototype.modelContext;';
