import { join } from 'node:path';
import { temporaryDirectory } from '../support/files.ts';
import type { Env } from '../support/process.ts';
import { startPostgres, type Postgres } from '../support/postgres.ts';
import { startServer, type ServerOptions, type TestServer } from '../support/server.ts';
import { buildSite } from '../support/site.ts';

const NOTE = `fields:
  - { key: who, type: text, label: Your name, required: true }
  - { key: story, type: textarea, label: Your story }
  - { key: drink, type: select, label: Your drink, options: [Tea, Coffee] }
`;

export const RICH = `${NOTE}  - { key: count, type: number, label: Count }
  - { key: day, type: date, label: Day }
  - { key: diet, type: multiselect, label: Diet, options: [Vegan, Halal], other: true }
  - { key: order, type: ranking, label: Order, options: [Tea, Coffee] }
  - { key: rating, type: matrix, label: Rate these, rows: [Venue, Food], columns: [Poor, Good] }
  - { key: papers, type: file, label: Papers, multiple: true, max: 2, maxSize: 100 kB }
  - key: guests
    type: repeat
    label: Guests
    max: 3
    fields:
      - { key: name, type: text, label: Name }
      - { key: photo, type: file, label: Photo, maxSize: 100 kB }
      - { key: bags, type: repeat, label: Bags, max: 2, fields: [{ key: kilos, type: number, label: Kilos }] }
`;

/** Each has two places. A form fills only once, so each race needs its own. */
export const LIMITED = ['seats-a', 'seats-b', 'seats-c', 'seats-d', 'seats-e'];

const PLACES = `limit: 40
seats: 1 + extra
editable: true
quotas: [{ key: young, when: age < 30, limit: 5 }]
fields:
  - { key: email, type: email, label: Email, required: true, unique: true }
  - { key: slot, type: select, label: Slot, options: [{ value: am, capacity: 12 }, { value: pm, capacity: 35 }] }
  - { key: extra, type: number, label: Guests }
  - { key: age, type: number, label: Age }
`;

const SURVEYS = {
  places: PLACES,
  queue: `waitlist: true\n${PLACES}`,
  note: NOTE,
  rich: RICH,
  invited: `access: invite\n${NOTE}`,
  ...Object.fromEntries(LIMITED.map((handle) => [handle, `limit: 2\n${NOTE}`])),
};

function faultSite() {
  const files = Object.entries(SURVEYS).map(([handle, yaml]) => [
    `content/surveys/${handle}.yaml`,
    `name: Faults\n${yaml}`,
  ]);
  return buildSite({ name: 'faults', files: Object.fromEntries(files) });
}

let site: ReturnType<typeof faultSite> | undefined;

export async function serve({ env, ...options }: ServerOptions = {}) {
  const defaults: Env = {
    ASKWELL_RATE_LIMIT: 'off',
    ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true',
  };
  if (options.databaseUrl?.startsWith('postgres')) defaults.ASKWELL_UPLOADS = temporaryDirectory();
  return startServer(await (site ??= faultSite()), { ...options, env: { ...defaults, ...env } });
}

/** For NODE_OPTIONS: runs this code in the server's process before it starts. */
export const preload = (code: string) => `--import=data:text/javascript,${encodeURIComponent(code)}`;

export const ENGINES = ['SQLite', 'PostgreSQL'] as const;

let cluster: Promise<Postgres> | undefined;

/** The URL of a new, empty store. */
export async function newStore(engine: (typeof ENGINES)[number]) {
  if (engine === 'SQLite') return `file:${join(temporaryDirectory(), 'askwell.db')}`;
  return (await (cluster ??= startPostgres())).createDatabase();
}

export async function submit(server: TestServer, key: string, answers: object, headers = {}) {
  const response = await fetch(`${server.url}/api/v1/submit`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Authorization: `Bearer ${key}`, ...headers },
    body: JSON.stringify(answers),
  });
  const { id } = (await response.json()) as { id?: string };
  return { status: response.status, id };
}

/** How often each status came. */
export function tally(replies: { status: number }[]) {
  const groups = Map.groupBy(replies, ({ status }) => status);
  return Object.fromEntries(Array.from(groups, ([status, group]) => [status, group.length]));
}
