import { signOriginTrialToken } from '../support/origin-trial.ts';
import type { SiteSpec } from '../support/site.ts';

export const PARTNER = 'https://partner.example';

// The signing key is new in each test file. Without the signature, the files share one build.
const token = Buffer.from(signOriginTrialToken({ origin: 'https://forms.example', expiry: 4e9 }), 'base64');
export const TOKEN = token.fill(0, 1, 65).toString('base64');

export const survey = (name: string, more = '') =>
  `name: ${name}\n${more}\nfields:\n  - { key: note, type: text, label: Your note, required: true }\n`;

export const page = (body: string, script = '') => `---
import { Survey } from 'askwell/components';
${script}
---
<html lang="en"><head><meta charset="utf-8" /><title>Page</title></head><body>${body}</body></html>`;

const ON_DEMAND = 'export const prerender = false;';

export const MAIN_SITE: SiteSpec = {
  name: 'policy',
  options: { originTrialToken: TOKEN, messages: { pt: { submit: 'Mandar' }, nl: { submit: 'Versturen' } } },
  config: { site: 'https://forms.example', security: { allowedDomains: [{ hostname: '127.0.0.1' }] } },
  files: {
    'content/surveys/open.yaml': survey('Open'),
    'content/surveys/café.yaml': survey('Café'),
    'content/surveys/quiet.yaml': survey('Quiet', 'agents: off'),
    'content/surveys/shared.yaml': survey('Shared', `origins: [${PARTNER}]`),
    'content/surveys/world.yaml': survey(
      '{ en: World, pt-BR: Mundo, ar: العالم }',
      'locales: [en, pt-BR, ar]',
    ).replace('Your note', '{ en: Note, pt-BR: Nota, ar: ملاحظة }'),
    'content/surveys/busy.yaml': survey('Busy', 'kind: feedback'),
    'content/surveys/inapp.yaml': survey('In app', 'kind: feedback\nlocales: [nl]'),
    'src/pages/index.astro': '<html lang="en"><head><title>Home</title></head><body>Home</body></html>',
    'src/pages/several.astro': page('<Survey id="open" /><Survey id="open" /><Survey id="shared" />'),
    'src/pages/hushed.astro': page('<Survey id="quiet" />'),
    'src/pages/f/custom.astro': page('<Survey id="open" />'),
    'src/components/Quiet.astro': `---\nimport { Survey } from 'askwell/components';\n---\n<Survey id="quiet" />`,
    'src/pages/live.astro': `---\nimport Quiet from '../components/Quiet.astro';\n${ON_DEMAND}\n---\n<Quiet />`,
    'src/pages/mine.astro': `---\n${ON_DEMAND}\nAstro.response.headers.set('Referrer-Policy', 'no-referrer');\n---\n<p>Mine</p>`,
    'src/pages/away.ts': `${ON_DEMAND}\nexport const GET = ({ url }) => Response.redirect(new URL('/', url));`,
    'public/_headers': '/*\n  Referrer-Policy: same-origin\n',
    'public/.private': 'hidden',
    'public/.well-known/security.txt': 'Contact: none',
    'public/large.bin': 'x'.repeat(600_000),
  },
};

export const post = (
  url: string,
  headers: Record<string, string> = {},
  answers: object = { note: 'Hello' },
) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(answers),
  });
