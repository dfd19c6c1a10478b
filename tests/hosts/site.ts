import type { Page } from 'playwright-core';
import { buildSite } from '../support/site.ts';

const LINKS =
  '[Contact](/contact?from=form#top), [written in full](/acme/contact), [the shop](/shop), [home](/), ' +
  '[elsewhere](https://example.com/contact), `[code](/contact)` and ![the logo][logo]';
const MARKDOWN = JSON.stringify(`${LINKS}\n\n[logo]: /logo.svg`);
const NOTICE = JSON.stringify('**No room.** Join [the list](/contact). <b>Raw</b>\n\n- Or wait');
const WORD = '{ key: word, type: text, label: A word, required: true }';

const page = (body: string) => `---
import { ClientRouter } from 'astro:transitions';
import { Survey } from 'askwell/components';
---
<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><title>Host</title><link rel="icon" href="/acme/logo.svg" /><ClientRouter /></head>
  <body>${body}</body>
</html>
`;

const script = (code: string) => `<script>${code}</script>`;
const GLOBAL = script(`import '@mcp-b/global';`);
const POLYFILL = script(
  `import { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill'; initializeWebMCPPolyfill();`,
);

const FORMS = {
  'content/surveys/links.yaml': `name: Links
origins: [https://static.example]
description: ${MARKDOWN}
fields:
  - { key: word, type: text, label: A word, required: true, hint: ${MARKDOWN} }
  - { type: note, text: ${MARKDOWN} }
  - { key: pets, type: repeat, label: Pets, fields: [{ key: name, type: text, label: Name, hint: ${MARKDOWN} }] }
thanks:
  - { when: word == 'go', redirect: '/contact?word={{ word }}' }
  - { when: word == 'full', redirect: /acme/contact }
  - { when: word == 'shop', redirect: /shop }
  - { text: ${MARKDOWN} }
`,
  'content/surveys/mail.yaml': `name: Mail
agents: full
fields: [{ key: email, type: email, label: Your email }]
`,
  'content/surveys/one-seat.yaml': `name: One seat
limit: 1
messages: { full: ${NOTICE} }
fields: [${WORD}]
`,
  'content/surveys/past.yaml': `name: Past
closes: 2020-01-01T00:00:00Z
messages: { closed: ${NOTICE} }
fields: [${WORD}]
`,
};

/** A site under a base, with pages of its own and with the WebMCP polyfills. */
export function hostSite() {
  return buildSite({
    name: 'hosts',
    config: { base: '/acme' },
    files: {
      ...FORMS,
      'public/logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
      'src/pages/index.astro': page('<Survey id="links" />'),
      'src/pages/contact.astro': page('<h1>Contact us</h1>'),
      'src/pages/past.astro': page('<Survey id="past" />'),
      'src/pages/global-first.astro': page(`${GLOBAL}<Survey id="mail" /><a href="/acme">Home</a>`),
      'src/pages/global-last.astro': page(`<Survey id="mail" />${GLOBAL}`),
      'src/pages/polyfill-last.astro': page(`<Survey id="mail" />${POLYFILL}`),
      'src/pages/own-tool.astro': page(
        `<Survey id="mail" />${script(`import { registerFormTools } from 'askwell/webmcp';
        registerFormTools('mail', {
          exposedTo: ['https://parent.example'],
          additionalTools: [{ name: 'check_stock', description: 'Checks.', execute: () => 3 }],
        });`)}`,
      ),
    },
  });
}

/** Chromium asks the origin's root for an icon, which is outside the base, and logs an error if there is none. */
export function withIcon(page: Page) {
  return page.route('**/favicon.ico', (route) => route.fulfill({ body: '' }));
}
