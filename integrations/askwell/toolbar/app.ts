/** The dev-toolbar app: lists the page's tools and calls them, with or without WebMCP in the browser. */
import type { DevToolbarApp } from 'astro';
import { element } from '../../../src/island/element.ts';
import { nativeHost } from '../../../src/island/webmcp-host.ts';
import { createCard, type Card } from './card.ts';
import { watchTools, type Tool } from './host.ts';
import { CSS } from './style.ts';

function summarise(count: number): string {
  if (count === 0) return 'No tools: this page has no Askwell form, or its forms have agents off.';
  const reach = nativeHost()
    ? 'This browser has WebMCP, so agents see them too.'
    : 'WebMCP is off in this browser, so only this panel sees them.';
  return `${count} ${count === 1 ? 'tool' : 'tools'}. ${reach} Calls are real: a submission is stored.`;
}

export default {
  init(canvas, app) {
    const summary = element('p', {}, summarise(0));
    const list = element('div', { className: 'tools' });
    const panel = element(
      'astro-dev-toolbar-window',
      { lang: 'en' },
      element('h1', {}, 'Agent tools'),
      summary,
      list,
    );
    canvas.append(element('style', {}, CSS), panel);

    let cards = new Map<string, Card>();
    function show(tools: Tool[]): void {
      cards = new Map(tools.map((tool) => [tool.name, cards.get(tool.name) ?? createCard(tool)]));
      for (const tool of tools) cards.get(tool.name)!.update(tool);
      summary.textContent = summarise(tools.length);
      list.replaceChildren(...[...cards.values()].map(({ root }) => root));
    }

    // Not before the panel is opened, so that until then the page behaves as it does in production.
    let watching = false;
    app.onToggled(({ state }) => {
      if (!state || watching) return;
      watching = true;
      watchTools(show);
    });
  },
} satisfies DevToolbarApp;
