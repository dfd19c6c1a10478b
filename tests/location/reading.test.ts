import { expect, test } from 'vitest';
import { judge } from '../../src/engine/judge.ts';
import { checkKeywords } from '../../src/engine/keywords.ts';
import { positionText } from '../../src/fields/location/position.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { define } from '../parity/app.ts';

const LOCALES = ['en', 'de', 'es', 'fr', 'pt', 'ja', 'ar'];
const form = define(
  'where',
  `locales: [${LOCALES.join()}]\nfields: [{ key: place, type: location, label: Place }]`,
);

/** The page's checker and the server's must agree. */
function judged(place: unknown, locale = 'en') {
  const [server, page] = [SERVER_ENGINE, { ...SERVER_ENGINE, check: checkKeywords }].map((engine) => {
    const { answers, faults } = judge(engine, localise(form, locale), { place });
    return { place: answers.place, fault: faults[0] };
  });
  expect(page).toEqual(server);
  return server!;
}

test.each<[unknown, number, number, number?]>([
  ['48.85837009999999, 2.2944813', 48.85837009999999, 2.2944813],
  ['48.8584,2.2945', 48.8584, 2.2945],
  ['  (-33.8568 151.2153) ', -33.8568, 151.2153],
  ['51, 0', 51, 0],
  ['-0, -0.0', 0, 0],
  ['−22.9519; –43.2105', -22.9519, -43.2105],
  ['52,520008, 13,404954', 52.520008, 13.404954],
  ['52,52 13,40', 52.52, 13.4],
  ['52,52;13,40', 52.52, 13.4],
  ['52,52,13,40', 52.52, 13.4],
  ['40.6892° N, 74.0445° W', 40.6892, -74.0445],
  ['s33.8568 e151.2153', -33.8568, 151.2153],
  ['74.0445W40.6892N', 40.6892, -74.0445],
  [`48°51'30.2"N 2°17'40.2"E`, 48.8583889, 2.2945],
  ['48° 51′ 30,2″ N, 2° 17′ 40,2″ E', 48.8583889, 2.2945],
  ['48º51’30.2’’N 2º17’40.2”E', 48.8583889, 2.2945],
  ['N 51° 30.000 W 000° 07.500', 51.5, -0.125],
  ['51 30 0 N 0 7 30 W', 51.5, -0.125],
  [`-0°30', -0°7'30"`, -0.5, -0.125],
  ['３５．６５８６，１３９．７４５４', 35.6586, 139.7454],
  ['北緯35度39分31秒 東経139度44分44秒', 35.6586111, 139.7455556],
  ['\u200e٢٩٫٩٧٩٢، ٣١٫١٣٤٢', 29.9792, 31.1342],
  ['51.5, -0.12 ±12 m', 51.5, -0.12, 12],
  ['-1.2921 36.8219 1795.0 4.5', -1.2921, 36.8219, 4.5],
  ['geo:48.2010,16.3695,183;crs=wgs84;u=40', 48.201, 16.3695, 40],
  ['geo:48,16?z=11', 48, 16],
  ['geo:0,0?q=34.99,-106.61(Old well)', 34.99, -106.61],
  ['https://www.google.com/maps/@48.8584,2.2945,17z', 48.8584, 2.2945],
  [
    'https://www.google.co.uk/maps/place/Tower/@48.85,2.29,17z/data=!3m1!8m2!3d48.8584!4d2.2945',
    48.8584,
    2.2945,
  ],
  ['https://www.google.com/maps/search/?api=1&query=47.5951%2C-122.3316', 47.5951, -122.3316],
  ['https://www.google.com/maps/search/47.5951,+-122.3316', 47.5951, -122.3316],
  ['maps.google.com/?q=48,2', 48, 2],
  ['The tower https://maps.apple.com/?ll=48.8584,2.2945&q=Tower', 48.8584, 2.2945],
  ['https://maps.apple.com/place?coordinate=48.8584%2C2.2945', 48.8584, 2.2945],
  ['https://www.openstreetmap.org/?mlat=48.8584&mlon=2.2945#map=12/48.9/2.3', 48.8584, 2.2945],
  ['https://www.openstreetmap.org/#map=17/-33.8568/151.2153', -33.8568, 151.2153],
  ['https://www.bing.com/maps?cp=47.6205~-122.3493&lvl=16', 47.6205, -122.3493],
  ['https://waze.com/ul?ll=45.69,-120.81', 45.69, -120.81],
  [{ lng: 180, lat: -90, accuracy: null }, -90, 180],
  [{ lat: '1.5', lng: '-2', accuracy: '0' }, 1.5, -2, 0],
])('reads %j', (typed, lat, lng, accuracy) => {
  for (const locale of ['en', 'de'])
    expect(JSON.stringify(judged(typed, locale).place)).toBe(JSON.stringify({ lat, lng, accuracy }));
});

test.each<[unknown, string]>([
  ['51,5', 'invalid'],
  ['51,5,7', 'invalid'],
  ['51.5', 'invalid'],
  ['51.5 - 0.12', 'invalid'],
  ['51 30 0 7', 'invalid'],
  ['51.5 N 0.12', 'invalid'],
  ['51.5 N, 0.12 S', 'invalid'],
  ['-51.5 S, 0.12 W', 'invalid'],
  // East in German, and west in French and Spanish.
  ['52.5 N, 13.4 O', 'invalid'],
  [`48°61'N 2°17'E`, 'invalid'],
  [`48.5°30'N 2°17'E`, 'invalid'],
  ['10 Downing Street', 'invalid'],
  ['https://maps.app.goo.gl/abc123', 'invalid'],
  ['https://www.google.com/maps/dir/A/B/@48.8,2.3,12z', 'invalid'],
  ['https://www.google.com/maps/place/%E2%8', 'invalid'],
  // It puts the longitude first.
  ['https://yandex.com/maps/?ll=37.62,55.75', 'invalid'],
  ['geo:0,0?q=1600 Main Street', 'invalid'],
  ['geo:1,2;crs=moon', 'invalid'],
  [{ lat: 95 }, 'invalid'],
  [{ lat: 1, lng: true }, 'invalid'],
  [{ lat: 1, lng: 2, accuracy: -1 }, 'invalid'],
  [{ lat: 1, lng: 2, altitude: 3 }, 'invalid'],
  [[1, 2], 'invalid'],
  [7, 'invalid'],
  ['139.7454, 35.6586', 'max'],
  ['0, -180.1', 'min'],
  [{ lng: -200, lat: 91 }, 'max'],
])('refuses %j', (typed, code) => {
  expect(judged(typed)).toMatchObject({ place: undefined, fault: { code } });
});

test.each(LOCALES)('in %s each message has an example that passes', (locale) => {
  for (const typed of ['here', '91, 0', '-91, 0']) {
    const [example] = /\d+\.\d+, \d+\.\d+/.exec(judged(typed, locale).fault!.message)!;
    expect(judged(example, locale).fault).toBeUndefined();
  }
});

test('a position comes back from its control as it was', () => {
  const random = seededRandom('positions');
  for (let run = 0; run < 500; run++) {
    const within = (limit: number) => Number(((random() * 2 - 1) * limit).toFixed(run % 16)) + 0;
    const accuracy = run % 3 ? Math.abs(within(5000)) : undefined;
    const position = { lat: within(run % 7 ? 90 : 1e-7), lng: within(180), accuracy };
    expect(judged(positionText(position as never)).place).toEqual(position);
  }
});

test('expressions read its parts, and a default is written as people type it', () => {
  const yaml = `fields:
  - { key: place, type: location, label: Place, default: '51.5 N, 0.12 W' }
  - { key: north, type: calculated, label: North, value: place.lat > 0 and place.lng < 0 }
  - { key: closer, type: text, label: Closer, required: true, when: place.accuracy > 50 }`;
  const localised = localise(define('parts', yaml));
  expect(localised.form.pages[0]!.fields[0]!.default).toEqual({ lat: 51.5, lng: -0.12 });
  expect(judge(SERVER_ENGINE, localised, { place: '1, -1' })).toMatchObject({
    answers: { north: true },
    faults: [],
  });
  expect(judge(SERVER_ENGINE, localised, { place: '1, 1 ±80 m' }).faults).toMatchObject([
    { field: 'closer' },
  ]);
  expect(() => define('slip', yaml.replace('place.lng', 'place.lon'))).toThrow('`place` has no part `lon`');
});

test.each([
  ['de', 13.7373],
  ['fr', -13.7373],
  ['es', -13.7373],
  ['pt', -13.7373],
  ['en', undefined],
])('the letter O is read as %s has it', (locale, lng) => {
  expect(judged('51,0504° N, 13,7373° O', locale).place).toEqual(lng && { lat: 51.0504, lng });
});
