/** `askwell/runtime`. The build's entry calls `startBesideAstro`; the rest is for a program that starts the app itself. */
import type { BuiltSite } from '../catalogue/build-output.ts';
import { Catalogue, type BundledForms } from '../catalogue/catalogue.ts';
import { goLiveAlone } from '../catalogue/versions.ts';
import type { Settings } from '../config/settings.ts';
import { withToken, type Site } from '../config/site.ts';
import type { Services } from '../services/services.ts';
import { current, type RunningApp } from './current.ts';
import { startApp } from './start.ts';

export { startBesideAstro } from './node/stock-server.ts';
export { withToken };

export interface Runtime extends Services, Omit<RunningApp, 'services'> {
  /** Answers with these forms from now on. */
  swap(forms: BundledForms): Promise<void>;
}

/** `site` has the shape of `askwell.json`. */
export async function startRuntime(site: Site & BundledForms, settings: Settings): Promise<Runtime> {
  const served = { site: withToken(site, settings), catalogue: new Catalogue(site) };
  const { services, ...running } = await startApp(served, settings);
  return { ...services, ...running, swap: (forms) => goLiveAlone(services, forms) };
}

export function startBuiltRuntime(site: BuiltSite & BundledForms, settings: Settings): Promise<Runtime> {
  current.formRoutes = new Set(site.formRoutes);
  return startRuntime(site, settings);
}
