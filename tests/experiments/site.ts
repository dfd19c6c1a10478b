import { buildSite } from '../support/site.ts';
import { FRAMING, LATE, LONG, MIXED } from './forms.ts';

const FORMS = { framing: FRAMING, kiosk: `drafts: false\n${FRAMING}`, late: LATE, long: LONG, mixed: MIXED };

const hostPage = (handle: string) => `---
import { Survey } from 'askwell/components';
---
<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><meta name="viewport" content="width=device-width" /><title>Lab</title></head>
  <body><main><h1>Lab</h1><Survey id="${handle}" /></main></body>
</html>
`;

/** Each form has its own page, and a prerendered one at `/<handle>`. */
export function experimentsSite() {
  const files = Object.entries(FORMS).flatMap(([handle, text]) => [
    [`content/surveys/${handle}.yaml`, `name: A study\n${text}`],
    [`src/pages/${handle}.astro`, hostPage(handle)],
  ]);
  return buildSite({ name: 'experiments', files: Object.fromEntries(files) });
}
