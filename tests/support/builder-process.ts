/** Builds each site whose folder it is sent. Astro stays loaded, and Askwell is loaded anew for each. */
import { registerHooks } from 'node:module';
import { inspect } from 'node:util';
import { build } from 'astro';
import type { VitePlugin } from '../../integrations/askwell/vite.ts';
import type { BuildReply, BuildRequest } from './builder.ts';
import { forgetAskwell } from './forget.ts';

const LIBRARY = new URL('../../lib/', import.meta.url).href;
const ENV_AT_START = { ...process.env };

/**
 * To read the content, a build starts a Vite dev server. Left alone, that bundles the dev toolbar and transforms
 * each module of Askwell's loader, which takes a third of the build and changes nothing in dist/.
 */
const QUICK_SYNC: VitePlugin = {
  name: 'quick-sync',
  configEnvironment: {
    order: 'post',
    handler(_name, environment, { command }) {
      if (command !== 'serve') return;
      environment.optimizeDeps = { ...environment.optimizeDeps, noDiscovery: true, include: [] };
      environment.resolve = { ...environment.resolve, external: ['askwell'] };
    },
  },
};

let builds = 0;
let output = '';

// Node evaluates a module again under another URL. That still ends in `.js`, as a module may read its own ending.
registerHooks({
  resolve(specifier, context, nextResolve) {
    const resolved = nextResolve(specifier, context);
    const isOurs = resolved.url.startsWith(LIBRARY) && context.conditions.includes('import');
    return isOurs ? { ...resolved, url: `${resolved.url.split('?')[0]}?build-${builds}.js` } : resolved;
  },
});

async function buildSite({ dir, env }: BuildRequest): Promise<BuildReply> {
  builds++;
  output = '';
  forgetAskwell();
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  Object.assign(process.env, ENV_AT_START, env);
  process.chdir(dir);
  try {
    await build({ root: dir, vite: { plugins: [QUICK_SYNC] } });
    return { succeeded: true, output };
  } catch (error) {
    return { succeeded: false, output: output + inspect(error) };
  }
}

for (const stream of [process.stdout, process.stderr]) {
  stream.write = (text) => {
    output += text;
    return true;
  };
}

process.on('message', async (request: BuildRequest) => process.send!(await buildSite(request)));
process.on('disconnect', () => process.exit());
// The worker may have ended while Astro was loading.
if (!process.connected) process.exit();
