import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { define, startApp, type TestApp } from '../parity/app.ts';
import { RICH, tally } from './fixture.ts';
import { encode, ENCODINGS, TYPES, type Encoding } from './wire.ts';

const RUNS = 400;

const KEYS = 'who story drink count day diet diet_other order rating papers guests name photo bags kilos';
const ODD_KEYS = 'Venue Food __proto__ constructor toString length id filename 0';
const key = fc.constantFrom(...`${KEYS} ${ODD_KEYS}`.split(' '));
const step = fc.oneof(
  key.map((name) => `.${name}`),
  fc.constantFrom('[0]', '[1]', '[3]', '[-1]', '[1e9]', '[99999999999]', '[]', '[', '.', '[__proto__]'),
);
const path = fc.oneof(
  fc.tuple(key, fc.array(step, { maxLength: 4 })).map(([head, steps]) => head + steps.join('')),
  fc.constantFrom('papers', 'rating.Venue', 'guests[0].photo', 'guests[1].name', 'guests[0].bags[1].kilos'),
);
const text = fc.oneof(
  fc.constantFrom('', 'Tea', 'Good', 'other', '2', '1e999', '2027-02-30', '%', '\0', '\ud800', '\r\n--B'),
  fc.string({ unit: 'binary', maxLength: 8 }),
);

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, fc.double(), fc.boolean(), fc.constant(null)),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3 }),
  ),
}));
const entries = fc.array(fc.tuple(path, text, fc.option(text, { nil: undefined, freq: 2 })), {
  maxLength: 4,
});

/** Each starts from a valid answer, so that some get as far as the store. */
function bodies(encoding: Encoding) {
  if (encoding !== 'json') return entries.map((more) => encode(encoding, [['who', 'Zoë'], ...more]));
  return fc.dictionary(path, value, { maxKeys: 3 }).map((more) => JSON.stringify({ who: 'Zoë', ...more }));
}

/** Bytes to cut out or put in, anywhere. Half the bodies have none. */
const damage = fc.option(
  fc.record({ at: fc.nat(), cut: fc.constantFrom(0, 1, 5, 1000), put: fc.uint8Array({ maxLength: 3 }) }),
  { freq: 2 },
);

let app: TestApp;
beforeAll(async () => {
  app = await startApp([define('rich', RICH)]);
});

test.for(ENCODINGS)(
  'no %s body crashes the decoder',
  { timeout: 120_000 },
  async (encoding, { annotate }) => {
    const builtIns = () => [Object.prototype, Array.prototype, Object].map((each) => Reflect.ownKeys(each));
    const before = builtIns();
    const countStored = () => app.services.store.countSubmissions('rich');
    const storedBefore = await countStored();
    const replies: Response[] = [];
    const accept = fc.constantFrom('application/json', 'application/json', 'application/json', 'text/html');

    await fc.assert(
      fc.asyncProperty(bodies(encoding), damage, accept, async (source, harm, Accept) => {
        let body = Buffer.from(source);
        if (harm) {
          const at = harm.at % body.length;
          body = Buffer.concat([body.subarray(0, at), harm.put, body.subarray(at + harm.cut)]);
        }
        const headers = { 'Content-Type': TYPES[encoding], Accept };
        const response = await app.send('/api/v1/f/rich/page', { method: 'POST', headers, body });
        expect([201, 303, 400], await response.text()).toContain(response.status);
        replies.push(response);
      }),
      { seed: 6, numRuns: RUNS },
    );

    const { 400: refused = 0 } = tally(replies);
    expect(Math.min(refused, RUNS - refused)).toBeGreaterThan(RUNS / 20);
    expect((await countStored()) - storedBefore).toBe(RUNS - refused);
    expect(builtIns()).toEqual(before);
    await annotate(`${RUNS - refused} stored, ${refused} refused`);
  },
);
