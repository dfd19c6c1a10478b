import { createRequire } from 'node:module';
import type { Element, Root } from 'hast';
import { h } from 'hastscript';
import { unified, type PluggableList, type Processor } from 'unified';
import type { FullLocalisedForm } from '../i18n/localise.ts';
import type { Site } from '../config/site.ts';

const processors = new Map<string, Processor>();

/** By `require`, because rendering is synchronous, and because Astro's bundle leaves such a call alone. */
function pluginProcessor(file: string): Processor {
  if (!processors.has(file)) {
    const { default: plugins } = createRequire(file)(file) as { default: PluggableList };
    processors.set(file, unified().use(plugins).freeze());
  }
  return processors.get(file)!;
}

/** Runs the site's rehype plugins over a form. */
export function applyPlugins(
  { pluginsFile }: Site,
  { form, locale }: FullLocalisedForm,
  root: Element,
): Element {
  if (!pluginsFile) return root;
  const tree: Root = { type: 'root', children: [root] };
  const data = { askwell: { handle: form.handle, locale } };
  try {
    const { children } = pluginProcessor(pluginsFile).runSync(tree, { data }) as Root;
    const [first] = children;
    return children.length === 1 && first?.type === 'element' ? first : h('div', children);
  } catch (cause) {
    const { message } = cause as Error;
    const reason = message.replace(/^`runSync` finished async.*/, 'Plugins must be synchronous.');
    throw new Error(`One of the rehypePlugins failed on the form "${form.handle}". ${reason}`, { cause });
  }
}
