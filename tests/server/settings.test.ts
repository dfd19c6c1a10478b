import { describe, expect, test } from 'vitest';
import { clientAddress, publicOrigin } from '../../src/http/client-address.ts';
import { readSettings } from '../../src/config/settings.ts';

describe('readSettings', () => {
  test('has the documented defaults, also for empty variables', () => {
    expect(readSettings({ PORT: '', ASKWELL_RATE_LIMIT: ' ' })).toEqual({
      host: 'localhost',
      port: 4321,
      logLevel: 'info',
      allowPrivateWebhooks: false,
      databaseUrl: 'file:data/askwell.db',
      rateLimit: { points: 600, seconds: 60 },
      mailLimits: { recipient: { points: 10, seconds: 86_400 }, form: { points: 500, seconds: 3600 } },
    });
  });

  test('takes values as people type them', () => {
    const env = {
      ASKWELL_RATE_LIMIT: ' 5 / 10\r',
      ASKWELL_PUBLIC_URL: 'HTTPS://Forms.Example.org:443/x/',
      ASKWELL_ORIGIN_TRIAL_TOKEN: 'QUJD\n  REVG',
    };
    expect(readSettings(env)).toMatchObject({
      rateLimit: { points: 5, seconds: 10 },
      publicUrl: 'https://forms.example.org',
      originTrialToken: 'QUJDREVG',
    });
    expect(readSettings({ ASKWELL_RATE_LIMIT: 'OFF' }).rateLimit).toBeUndefined();
  });

  test.each([
    ['PORT', 'eighty'],
    ['PORT', '65536'],
    ['ASKWELL_DATABASE_URL', 'data/askwell.db'],
    ['ASKWELL_RATE_LIMIT', '600'],
    ['ASKWELL_RATE_LIMIT', '0/60'],
    ['ASKWELL_RATE_LIMIT', '5/9999999'],
    ['ASKWELL_PUBLIC_URL', 'localhost:4321'],
    ['ASKWELL_TRUST_PROXY', 'nginx'],
    ['ASKWELL_ORIGIN_TRIAL_TOKEN', '"QUJD"'],
  ])('names %s when it is %s', (name, value) => {
    expect(() => readSettings({ [name]: value })).toThrow(name);
  });
});

test.each([
  ['', '127.0.0.1', '203.0.113.1', '127.0.0.1'],
  ['loopback', '::ffff:127.0.0.1', '203.0.113.1, 203.0.113.2', '203.0.113.2'],
  ['loopback', '198.51.100.1', '203.0.113.1', '198.51.100.1'],
  ['loopback', '127.0.0.1', '', '127.0.0.1'],
  ['loopback, 10.0.0.0/8', '::1', '203.0.113.1,203.0.113.2, 10.1.1.1', '203.0.113.2'],
  ['true', '10.0.0.1', '203.0.113.1, 203.0.113.2:5123', '203.0.113.2'],
  ['2', '10.0.0.1', '203.0.113.1, [2001:db8::1]:443, 10.0.0.2', '2001:db8::1'],
])('trusting "%s", peer %s forwarding for "%s" is %s', (trust, peer, forwarded, expected) => {
  const headers = new Headers({ 'x-forwarded-for': forwarded });
  expect(clientAddress(peer, headers, readSettings({ ASKWELL_TRUST_PROXY: trust }))).toBe(expected);
});

test.each([
  [{}, 'http://inner.example:8080'],
  [{ ASKWELL_TRUST_PROXY: '10.0.0.1' }, 'http://inner.example:8080'],
  [{ ASKWELL_TRUST_PROXY: 'loopback' }, 'https://outer.example'],
  [{ ASKWELL_TRUST_PROXY: 'loopback', ASKWELL_PUBLIC_URL: 'https://set.example' }, 'https://set.example'],
])('the public origin with %o is %s', (env, expected) => {
  const headers = {
    host: 'inner.example:8080',
    'x-forwarded-host': 'outer.example',
    'x-forwarded-proto': 'https',
  };
  expect(publicOrigin(new Request('http://localhost/', { headers }), '127.0.0.1', readSettings(env))).toBe(
    expected,
  );
});
