import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';
import { plainDecimal, positionOf, type Position } from './position.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    location: object;
  }
}

/** Samples gather round the observatory in Greenwich. */
const SAMPLE_CENTRE = { lat: 51.4779, lng: -0.0015 };

export const location: TypeEntry<'location'> = {
  folder: 'location',
  define: () => import('./define.ts'),
  render: () => import('./render.ts'),
  answer: answers.location,
  value: () => ({
    kind: 'record',
    parts: { lat: { kind: 'number' }, lng: { kind: 'number' }, accuracy: { kind: 'number' } },
  }),
  columns: () => [
    { value: 'lat', label: 'latitude' },
    { value: 'lng', label: 'longitude' },
    { value: 'accuracy', label: 'accuracy (m)' },
  ],
  summary: { tally: 'positions' },
  mapLink(answer) {
    const { lat, lng } = answer as Position;
    const [north, east] = [plainDecimal(lat), plainDecimal(lng)];
    return `https://www.openstreetmap.org/?mlat=${north}&mlon=${east}#map=17/${north}/${east}`;
  },
  permission: 'geolocation',
  sample(_slot, { random, between }) {
    const near = (centre: number): number => Number((centre + (random() - random()) / 20).toFixed(6));
    const accuracy = random() < 0.8 ? between(4, 60) : undefined;
    return positionOf(near(SAMPLE_CENTRE.lat), near(SAMPLE_CENTRE.lng), accuracy);
  },
  page: () => ({
    part: 'device',
    hasScript: true,
    hasStyle: true,
    messages: ['location.min', 'location.max'],
  }),
};
