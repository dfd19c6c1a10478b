import { load } from 'cheerio';
import { h } from 'hastscript';
import { expect, test } from 'vitest';
import { stringify } from '../../src/markup/stringify.ts';
import type { Positions } from '../../src/results/summary/figures.ts';
import { tallyPositions } from '../../src/results/summary/positions.ts';
import { seededRandom } from '../../src/samples/random.ts';
import { positionCharts } from '../../src/studio/summary/positions.ts';

function figuresOf(places: number[][]) {
  const tally = tallyPositions();
  for (const [lat, lng] of places) tally.add({ lat: lat!, lng: lng! }, undefined as never, 1);
  return tally.figures(places.length, []) as Positions;
}

test('a few places are plotted where they are, and equal ones together', () => {
  const { extent, spots } = figuresOf([
    [51.5, -0.12],
    [48.85, 2.29],
    [51.5, -0.12],
  ]);
  expect(extent).toEqual({ south: 48.85, north: 51.5, west: -0.12, east: 2.29 });
  expect(spots).toEqual([
    { lat: expect.closeTo(48.85, 4), lng: expect.closeTo(2.29, 4), count: 1 },
    { lat: expect.closeTo(51.5, 4), lng: expect.closeTo(-0.12, 4), count: 2 },
  ]);
});

test('places on both sides of 180° are close together', () => {
  expect(
    figuresOf([
      [-17, 178],
      [-18, -179],
      [-16, 180],
    ]).extent,
  ).toMatchObject({ west: 178, east: -179 });
});

test('many places give few spots, which count them all, in any order', () => {
  const random = seededRandom('spots');
  const places = Array.from({ length: 5000 }, () => [random() * 180 - 90, random() * 360 - 180]);
  const figures = figuresOf(places);
  expect(figures.spots.length).toBeGreaterThan(50);
  expect(figures.spots.length).toBeLessThanOrEqual(200);
  expect(figures.spots.reduce((sum, { count }) => sum + count, 0)).toBe(5000);
  expect(figuresOf(places.toReversed())).toEqual(figures);
});

test('a far-off place stays in the extent, and is counted beside a plot of the others', () => {
  const town = Array.from({ length: 30 }, (_, index) => [51.5 + index / 1000, -0.1 + index / 500]);
  const drawn = (places: number[][]) =>
    load(stringify(h('div', positionCharts({ ...figuresOf(places), label: 'Place' }))));
  const slipped = drawn([...town, [-0.1, 51.5]]);
  expect(slipped('circle')).toHaveLength(30);
  expect(slipped.text()).toContain('outside this plot: 1.');
  expect(slipped.text()).toContain('0.1° S to 51.529° N');
  expect(drawn(town).text()).not.toContain('outside');
  for (const places of [
    [[90, 180]],
    [
      [0, 179.9],
      [0, -179.9],
    ],
  ]) {
    expect(drawn(places)('circle')).toHaveLength(places.length);
    expect(drawn(places).html()).not.toMatch(/NaN|Infinity/);
  }
});
