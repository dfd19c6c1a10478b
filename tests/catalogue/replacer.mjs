// Loaded into a built server. At SIGUSR2 it makes the definitions in REPLACEMENTS live, as publishing would.
import { buildAssets } from '../../lib/src/bundle/assets.js';
import { goLive } from '../../lib/src/catalogue/versions.js';
import { readFolder } from '../../lib/src/definition/folder.js';
import { current } from '../../lib/src/http/current.js';

process.on('SIGUSR2', async () => {
  const { definitions } = readFolder(process.env.REPLACEMENTS);
  const { services } = await current.running;
  await goLive(services, { definitions, ...(await buildAssets(definitions)) });
  console.log('Replaced');
});
