import { beforeAll, describe, expect, test } from 'vitest';
import type { Route } from '../../src/studio/route.ts';
import { ROUTES } from '../../src/studio/routes.ts';
import { startStudio, type Studio, type Visitor } from './support.ts';

// Each table comes from ROUTES, so a new route is covered as it is added. Only these two lists are by hand.
const OPEN_PATHS = ['/sign-in', '/forgot-password', '/set-up', '/join', '/new-password', '/shared/:secret'];
/** Posts that a viewer may send, because they change nothing. */
const READING_POSTS = [
  '/w/:workspace/tools/read',
  '/w/:workspace/tools/open',
  ...['forms/:form/edit', 'drafts/:handle'].flatMap((editor) =>
    ['preview/check', 'preview/ending', 'preview/options', 'list-columns'].map(
      (action) => `/w/:workspace/${editor}/${action}`,
    ),
  ),
];

const SECRET = 'known only to the other workspace';
const CHANGES = {
  status: 'spam',
  name: 'Changed',
  source: 'name: Changed\nfields: [{ key: a, type: text, label: A }]',
};

let studio: Studio;
let owner: Visitor;
let viewer: Visitor;
let stranger: Visitor;
let own: Record<string, string>;
let foreign: Record<string, string>;
let before: unknown;

const cases = (keep: (route: Route) => boolean) =>
  ROUTES.filter(keep).map((route) => [`${route.method} ${route.path || '/'}`, route] as const);

const names = (parameter: string) => (route: Route) => route.path.split('/').includes(`:${parameter}`);

function send(who: Pick<Visitor, 'fetch'>, { method, path }: Route, params = own, headers = {}) {
  const filled = path.replace(/:(\w+)(\{.*?\})?/g, (_all, name) => params[name] ?? 'unknown');
  const body = method === 'POST' ? new URLSearchParams(CHANGES) : undefined;
  return who.fetch(`/studio${filled}`, { method, body, headers });
}

async function expectRefusal(pending: Promise<Response>, status: number, reason: string) {
  const response = await pending;
  const text = await response.text();
  expect(response.status).toBe(status);
  expect(text).toContain(reason);
  expect(text).not.toContain(SECRET);
  expect(text).not.toContain('Private matters');
}

const expectHidden = (pending: Promise<Response>) =>
  expectRefusal(pending, 404, 'a workspace that you are not in');

async function everyRow() {
  const { db } = studio.store;
  const tables = await db.introspection.getTables();
  return Promise.all(
    tables.map(({ name }) =>
      db
        .selectFrom(name as 'users')
        .selectAll()
        .execute(),
    ),
  );
}

beforeAll(async () => {
  studio = await startStudio();
  [owner, viewer, stranger] = [
    await studio.signIn('owner'),
    await studio.signIn('viewer'),
    await studio.signIn('owner', 'other'),
  ];
  own = {
    workspace: 'default',
    form: 'everything',
    submission: await studio.submit('everything', { name: 'Own' }),
  };
  foreign = {
    workspace: 'other',
    form: 'private',
    submission: await studio.submit('private', { name: SECRET }),
  };
  before = await everyRow();
});

test('only signing in and links with a secret are open to all', () => {
  const open = ROUTES.filter(({ level }) => level === 'public').map(({ path }) => path);
  expect(new Set(open)).toEqual(new Set(OPEN_PATHS));
});

describe('the signed-out', () => {
  test.each(cases(({ path }) => !OPEN_PATHS.includes(path)))('%s', async (_name, route) => {
    const token = { Authorization: 'Bearer everything' };
    for (const who of [studio.client(), studio.client('askwell.session_token=made.up')]) {
      const response = await send(who, route, own, token);
      expect(response.status).toBe(303);
      expect(response.headers.get('location')).toMatch(/^\/studio\/sign-in(\?|$)/);
    }
    expect((await send(studio.client(), route, own, { 'Content-Type': 'application/json' })).status).toBe(
      401,
    );
  });
});

describe('another workspace', () => {
  test.each(cases(names('workspace')))('%s', (_name, route) => expectHidden(send(owner, route, foreign)));
});

describe('one’s own workspace with another’s form', () => {
  test.each(cases(names('form')))('%s', (_name, route) =>
    expectHidden(send(owner, route, { ...foreign, workspace: 'default' })),
  );
});

// The editor resolves a draft's handle itself, and may answer that the name is taken.
describe('a draft named after another’s form', () => {
  test.each(cases(names('handle')))('%s', async (_name, route) => {
    const response = await send(owner, route, { ...own, handle: 'private' });
    const text = await response.text();
    expect(response.status).toBeLessThan(500);
    expect(text).not.toContain('Private matters');
    expect(await everyRow()).toEqual(before);
  });
});

describe('one’s own form with another’s submission', () => {
  test.each(cases(names('submission')))('%s', (_name, route) =>
    expectHidden(send(owner, route, { ...own, submission: foreign.submission! })),
  );
});

describe('a cross-site post', () => {
  test.each(cases(({ method }) => method === 'POST'))('%s', async (_name, route) => {
    for (const headers of [
      { Origin: 'https://elsewhere.example' },
      { Origin: 'null' },
      { Origin: '' },
      { 'Sec-Fetch-Site': 'cross-site' },
      { 'Sec-Fetch-Site': 'same-site' },
    ]) {
      await expectRefusal(send(owner, route, own, headers), 403, 'only from its own pages');
    }
  });
});

describe('a viewer', () => {
  const isForOwners = (route: Route) =>
    names('workspace')(route) &&
    (route.method === 'POST' ? !READING_POSTS.includes(route.path) : route.role === 'owner');
  test.each(cases(isForOwners))('%s', (_name, route) =>
    expectRefusal(send(viewer, route), 403, 'Only an owner'),
  );
});

test('none of those requests changed the store', async () => {
  expect(await everyRow()).toEqual(before);
});

describe('the same addresses do answer their own owner', () => {
  const isFilledIn = ({ path }: Route) => !/:(?!(workspace|form|submission)\b)/.test(path);
  test.each(cases((route) => route.method === 'GET' && names('workspace')(route) && isFilledIn(route)))(
    '%s',
    async (_name, route) => {
      const { status } = await send(stranger, route, foreign);
      expect([200, 303, 400], studio.output).toContain(status);
    },
  );
});
