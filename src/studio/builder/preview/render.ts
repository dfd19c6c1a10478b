/** Makes the preview of a definition, on the server. Nothing here is stored, or enters the site's catalogue. */
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { assetOptionsOf, buildFormAssets } from '../../../bundle/assets.ts';
import { needsOf } from '../../../bundle/island-entry.ts';
import { lookNeedsOf } from '../../../bundle/look.ts';
import { runWithContents } from '../../../check/contents-apart.ts';
import type { FormAssets } from '../../../config/site.ts';
import { withSiteMessages } from '../../../definition/site-messages.ts';
import type { Definition } from '../../../engine/form.ts';
import type { Services } from '../../../services/services.ts';
import { readContent } from '../../../store/referred/contents.ts';
import { APART, endingHere, optionsHere, renderHere, type Showing, type Trying } from './apart.ts';
import type { Bundle, EndingReply, Rendering } from './protocol.ts';
import { withPicturePasses } from '../../../services/draft-pictures.ts';
import type { OptionsReply } from '../../../fields/list/option-list.ts';

interface Built extends Bundle {
  assets: FormAssets;
}

const bundles = new LRUCache<string, Built>({ max: 100 });

/** The thread may have lost a list since it read the text. */
function inThread<Input, Result>(
  { store }: Services,
  job: (input: Input) => Result,
  input: Input,
): Promise<Awaited<Result>> {
  return runWithContents(APART, job, input, (digest) => readContent(store.db, digest));
}

/** The form with no door, no tools and no memory. */
function showing({ site, catalogue }: Services, definition: Definition, locale?: string): Showing {
  const { opens, closes, limit, access, ...open } = withSiteMessages(definition, site.messages);
  return {
    site: { ...site, hasToolOptions: undefined },
    typesCode: catalogue.types.code,
    definition: { ...open, agents: 'off', drafts: false, origins: [] },
    locale,
    limit,
  };
}

async function build({ site, catalogue }: Services, definition: Definition): Promise<[key: string, Built]> {
  const options = { ...assetOptionsOf(site, catalogue.types), optionsModule: undefined };
  const key = hash(
    'sha256',
    JSON.stringify([needsOf(definition, options.types), lookNeedsOf(definition), options.stylesheet]),
  );
  // Under `astro dev`, the site's own files may have been edited.
  let built = site.contentFolder ? undefined : bundles.get(key);
  if (!built) {
    const { islands, files, styles } = await buildFormAssets([definition], options);
    const assets = islands[definition.handle]!;
    built = {
      assets,
      script: files.get(assets.script)!,
      style: styles[assets.style]! + (assets.look ? styles[assets.look]! : ''),
    };
    bundles.set(key, built);
  }
  return [`${built.assets.script} ${built.assets.style} ${built.assets.look ?? ''}`, built];
}

/** `known` names the bundles that the builder has. */
export async function renderPreview(
  services: Services,
  definition: Definition,
  { locale, known }: { locale?: string; known: string[] },
): Promise<Rendering> {
  const shown = showing(services, await withPicturePasses(services.store.db, definition), locale);
  const [bundleKey, { assets, ...bundle }] = await build(services, shown.definition);
  const rendered = await inThread(services, renderHere, { ...shown, assets });
  return { ...rendered, tag: assets.tag, bundleKey, bundle: known.includes(bundleKey) ? undefined : bundle };
}

export function previewEnding(
  services: Services,
  definition: Definition,
  { locale, answers, page, seed, isFull }: Trying & { locale?: string },
): Promise<EndingReply> {
  return inThread(services, endingHere, {
    ...showing(services, definition, locale),
    answers,
    page,
    seed,
    isFull,
  });
}

export function previewOptions(
  services: Services,
  definition: Definition,
  { locale, query }: { locale?: string; query: string },
): Promise<OptionsReply> {
  return inThread(services, optionsHere, { ...showing(services, definition, locale), query });
}
