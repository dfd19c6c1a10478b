import { fileURLToPath } from 'node:url';
import type { AstroConfig, AstroIntegration, IntegrationResolvedRoute } from 'astro';
import { ownPaths } from '../../src/bundle/own-paths.ts';
import { fieldTypeFiles, loadFieldTypes, type CompiledTypes } from '../../src/bundle/field-types.ts';
import { Catalogue } from '../../src/catalogue/catalogue.ts';
import { current } from '../../src/http/current.ts';
import { tokenWarnings } from '../../src/config/origin-trial.ts';
import { parsePublicUrl } from '../../src/config/settings.ts';
import type { Site } from '../../src/config/site.ts';
import { createFormRouteFinder } from './build/form-routes.ts';
import { checkAdapter, originWarnings, refuseLocaleDomains, refuseOnDemandForms } from './build/hosting.ts';
import { ownDependenciesPlugin } from './build/own-dependencies.ts';
import { needsStandIns, PRERENDER_ENTRY, withStandInLayouts } from './build/stand-in-layouts.ts';
import { writeOutput } from './build/write-output.ts';
import { bundleSite, type Bundle } from './bundle.ts';
import { layoutPlugin } from './customising.ts';
import type { DevServer } from './dev.ts';
import { findProjectFile, resolveOptions, type AskwellOptions } from './options.ts';
import { shared, subscribeToDefinitions } from './registry.ts';
import { llmsPlugin } from './routes/llms.ts';
import { localeFallbacks } from './routes/locale-fallbacks.ts';
import { ownWellKnown } from './routes/own-well-known.ts';
import { API_ROUTES, OWNER_ROUTES, pageRoutes } from './routes/patterns.ts';
import { missingCollection, requireServed } from './site.ts';
import { TOOLBAR_APP, toolbarScripts } from './toolbar/setup.ts';

export type { AskwellOptions };
export type { LayoutProps } from './customising.ts';
export type { CustomFieldType } from '../../src/fields/custom/type.ts';

/** Turns the `surveys` collection into form pages, agent tools and an HTTP API. */
export default function askwell(userOptions: AskwellOptions = {}): AstroIntegration {
  const options = resolveOptions(userOptions);
  const formRoutes = createFormRouteFinder();
  let building = false;
  let config: AstroConfig;
  let types: CompiledTypes;
  let routes: IntegrationResolvedRoute[] = [];
  let fallbacks: Site['localeFallbacks'];
  let bundle: Bundle | undefined;
  let dev: DevServer | undefined;

  function requireBundle(): Bundle {
    if (!bundle) throw missingCollection();
    return bundle;
  }

  function sitesOwn(): Pick<Site, 'ownPaths' | 'ownWellKnown'> {
    const { publicDir } = config;
    return { ownPaths: ownPaths(routes, publicDir), ownWellKnown: ownWellKnown(routes, publicDir) };
  }

  return {
    name: 'askwell',
    hooks: {
      async 'astro:config:setup'({
        command,
        config: draft,
        addDevToolbarApp,
        addWatchFile,
        injectRoute,
        addMiddleware,
        updateConfig,
      }) {
        building = command === 'build';
        if (options.webmcp) addWatchFile(findProjectFile(draft.root, 'webmcp', options.webmcp));
        if (options.stylesheet) addWatchFile(findProjectFile(draft.root, 'stylesheet', options.stylesheet));
        for (const [name] of options.rehypePlugins) {
          if (name.startsWith('.')) addWatchFile(findProjectFile(draft.root, 'rehypePlugins', name));
        }
        const layout = options.layout && findProjectFile(draft.root, 'layout', options.layout);
        updateConfig({ vite: { plugins: [layoutPlugin(layout), ownDependenciesPlugin()] } });
        fieldTypeFiles(fileURLToPath(draft.root)).forEach(addWatchFile);
        types = await loadFieldTypes(fileURLToPath(draft.root));
        addMiddleware({ order: 'pre', entrypoint: new URL('./middleware.js', import.meta.url) });
        addMiddleware({ order: 'post', entrypoint: new URL('./i18n-middleware.js', import.meta.url) });
        fallbacks = localeFallbacks(draft);
        const inject = (patterns: string[], file: string, prerender: boolean): void => {
          const entrypoint = new URL(`./routes/${file}`, import.meta.url);
          for (const pattern of patterns) injectRoute({ pattern, entrypoint, prerender });
        };
        inject(pageRoutes({ ...options, localeFallbacks: fallbacks }), 'page.astro', true);
        if (building && !options.endpoint)
          inject([...API_ROUTES, ...(options.studio ? OWNER_ROUTES : [])], 'api.js', false);
        updateConfig({ vite: { plugins: [llmsPlugin(() => ({ config, routes }))] } });
        if (command === 'dev') dev = (await import('./dev.ts')).createDevServer();
        if (dev) addDevToolbarApp(TOOLBAR_APP);
        if (dev) updateConfig({ server: { port: dev.port ?? draft.server.port } });
        updateConfig({ vite: { plugins: dev?.plugins ?? [formRoutes.plugin] } });
      },

      'astro:routes:resolved'(resolved) {
        routes = resolved.routes;
        // A page that is added in dev counts at once.
        if (dev && bundle && current.served) Object.assign(current.served.site, sitesOwn());
      },

      'astro:config:done'({ config: finalConfig, logger }) {
        config = finalConfig;
        if (dev) current.toolbarScripts = toolbarScripts(config);
        Object.assign(shared, { messages: options.messages, types });
        if (!building && !dev) return;
        if (!options.endpoint) checkAdapter(config, building, logger);
        if (options.originTrialToken) {
          const origin =
            parsePublicUrl(process.env.ASKWELL_PUBLIC_URL?.trim()) ?? URL.parse(config.site ?? '')?.origin;
          for (const warning of tokenWarnings(options.originTrialToken, origin)) logger.warn(warning);
        }
        // In dev the local server answers, so that trying a form never writes to the real store.
        const inUse = dev
          ? { ...options, endpoint: undefined }
          : { ...options, studio: options.studio && !options.endpoint };
        subscribeToDefinitions(async (definitions, content) => {
          const routing = { localeFallbacks: fallbacks, ...sitesOwn() };
          bundle = await bundleSite(config, { ...inUse, ...routing, types }, definitions, content);
          if (dev) return dev.update(bundle);
          current.served = { site: bundle.site, catalogue: new Catalogue(bundle.forms) };
          current.served.catalogue.types = types;
        });
      },

      'astro:server:start'({ address, logger }) {
        if (!bundle?.forms.definitions.length)
          logger.info('There is no form yet. Make one with: npx askwell new feedback');
        return dev?.listening(address.port);
      },

      'astro:server:done': () => dev?.stop(),

      'astro:build:start'({ logger, setPrerenderer }) {
        const { site, forms } = requireBundle();
        refuseLocaleDomains(config, forms.definitions);
        for (const warning of originWarnings(site, forms.definitions)) logger.warn(warning);
        if (needsStandIns(site, config))
          setPrerenderer((astro) => withStandInLayouts(astro, config, requireServed(), logger));
      },

      'astro:build:setup'({ updateConfig }) {
        if (needsStandIns(requireBundle().site, config)) updateConfig(PRERENDER_ENTRY);
      },

      async 'astro:build:done'(done) {
        const onDemand = formRoutes.find(routes, config.root);
        if (options.endpoint) refuseOnDemandForms(onDemand);
        await writeOutput(done, config, requireServed(), requireBundle(), routes, onDemand);
      },
    },
  };
}
