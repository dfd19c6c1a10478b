import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import mime from 'mime';
import { bundleScript } from '../../src/bundle/script.ts';
import { bundleStyles } from '../../src/bundle/styles.ts';
import { afterFile } from '../../tests/support/files.ts';
import { startServer } from '../../tests/support/server.ts';
import { buildSite } from '../../tests/support/site.ts';
import { floorPage } from '../peers/floor.ts';
import { FORMS_MD_STYLES, formsMdScript } from '../peers/formsmd.ts';
import { installPeers, PEERS, versionOf } from '../peers/install.ts';
import { SURVEY_JS_STYLES, surveyJsScript } from '../peers/surveyjs.ts';
import { productSurvey, type Survey } from './surveys.ts';

export const FLOOR = 'plain HTML';
export const ASKWELL = 'Askwell';

/** Chromium then resolves no name, and reaches no address but loopback. */
export const LOOPBACK_ONLY = [
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export interface Contest {
  survey: Survey;
  /** Each contender's page, by its name, with the floor first. */
  urls: Record<string, string>;
}

/** Text by path. */
type Files = Record<string, string>;

export function brotli(bytes: string | Buffer): Buffer {
  return brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 11 } });
}

/** Serves the survey at 20 and at 200 questions, in each contender's own way. */
export async function serveContenders(): Promise<Contest[]> {
  await installPeers();
  const surveys = [productSurvey(1), productSurvey(10)];
  const handleOf = ({ fields }: Survey): string => `product-${fields.length}`;
  const files = surveys.map((survey) => [`content/surveys/${handleOf(survey)}.json`, JSON.stringify(survey)]);
  const askwell = await startServer(
    await buildSite({ name: 'bench-peers', files: Object.fromEntries(files) }),
  );
  return Promise.all(
    surveys.map(async (survey) => ({
      survey,
      urls: {
        [FLOOR]: await serve({ '/index.html': floorPage(survey) }),
        [ASKWELL]: `${askwell.url}/f/${handleOf(survey)}`,
        [`forms.md ${versionOf('formsmd')}`]: await serve(
          await bundled(survey, formsMdScript, FORMS_MD_STYLES),
        ),
        [`SurveyJS ${versionOf('survey-js-ui')}`]: await serve(
          await bundled(survey, surveyJsScript, SURVEY_JS_STYLES),
        ),
      },
    })),
  );
}

/** A page with one minified script and one minified stylesheet, which load side by side. */
async function bundled(survey: Survey, script: (survey: Survey) => string, styles: string): Promise<Files> {
  return {
    '/app.js': await bundleScript(script(survey), { name: 'app', folder: PEERS, format: 'iife' }),
    '/app.css': await bundleStyles([join(PEERS, 'node_modules', styles)]),
    '/index.html':
      '<!doctype html><html lang="en"><head><meta charset="utf-8">' +
      `<meta name="viewport" content="width=device-width,initial-scale=1"><title>${survey.name}</title>` +
      '<link rel="stylesheet" href="/app.css"><script defer src="/app.js"></script></head>' +
      '<body><div id="survey"></div></body></html>',
  };
}

/** From memory, compressed beforehand. Gives the page's address. */
async function serve(files: Files): Promise<string> {
  const bodies = new Map(Object.entries(files).map(([path, text]) => [path, brotli(text)]));
  const server = createServer(({ url = '' }, response) => {
    const body = bodies.get(url);
    if (!body) return void response.writeHead(404).end();
    const type = `${mime.getType(url)}; charset=utf-8`;
    response
      .writeHead(200, { 'Content-Type': type, 'Content-Encoding': 'br', 'Content-Length': body.length })
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterFile(() => server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`;
}
