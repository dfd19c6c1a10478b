import { defineCommand } from 'citty';
import { formUrl, PATHS, routeUrl } from '../config/urls.ts';
import { announceStudio, originOf } from '../accounts/first-run.ts';
import { tokenWarnings } from '../config/origin-trial.ts';
import { findSiteFile, readBuild } from '../catalogue/build-output.ts';
import { announceMail } from '../delivery/letters/announce.ts';
import { stopOnSignal } from '../http/node/stop.ts';
import { parsePort, readSettings, StartError, type Settings } from '../config/settings.ts';
import type { SiteContext } from '../config/site.ts';

const LISTED_FORMS = 20;

export default defineCommand({
  meta: { name: 'serve', description: 'Serve a built site: its pages, its forms and the API' },
  args: {
    host: { type: 'string', description: 'The address to listen on (default: HOST, else localhost)' },
    port: { type: 'string', description: 'The port to listen on (default: PORT, else 4321)' },
    dir: { type: 'string', description: "Astro's output folder", default: 'dist' },
  },
  async run({ args }) {
    try {
      const settings = readSettings();
      if (args.host) settings.host = args.host;
      if (args.port !== undefined) settings.port = parsePort(args.port, '--port');
      await serve(findSiteFile(args.dir), settings);
    } catch (error) {
      if (!(error instanceof StartError)) throw error;
      console.error(error.message);
      process.exitCode = 1;
    }
  },
});

async function serve(siteFile: URL, settings: Settings): Promise<void> {
  const { startServer } = await import('../http/node/server.ts');
  const { services, port, stop } = await startServer(readBuild(siteFile, settings), settings);
  const { site } = services;

  stopOnSignal(stop);
  services.log.info({ port }, 'The server started');

  const warnings = site.originTrialToken ? tokenWarnings(site.originTrialToken, settings.publicUrl) : [];
  for (const warning of warnings) console.error(warning);
  const origin = originOf({ address: settings.host, port });
  console.log(listUrls(services, origin).join('\n'));
  await announceMail(services);
  await announceStudio(services, origin);
}

function listUrls({ site, catalogue }: SiteContext, origin: string): string[] {
  const forms = catalogue.all();
  const lines = forms.slice(0, LISTED_FORMS).map((form) => {
    if (form.kind === 'survey') return `  ${origin}${formUrl(site, form, form.locales[0] ?? '')}`;
    return `  POST ${origin}${routeUrl(site, PATHS.submit)} with the key ${form.handle}`;
  });
  if (forms.length > LISTED_FORMS) lines.push(`  and ${forms.length - LISTED_FORMS} more`);
  return [`Askwell is serving ${origin}${routeUrl(site, '') || '/'}`, ...lines];
}
