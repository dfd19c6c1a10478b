/** A location's answers as a plot. It has no map behind it, so nobody else learns of them. */
import { h, s, type Child } from 'hastscript';
import type { Extent, Positions, Spot } from '../../results/summary/figures.ts';
import { count, figures } from '../widgets.ts';
import { figuresTable, folded } from './charts/table.ts';
import { aside } from './wording.ts';

const PLOT = { width: 480, height: 270, margin: 22 };
const METRES_A_DEGREE = 111_195;
const LISTED_SPOTS = 20;

function latitude(degrees: number): string {
  return `${Number(Math.abs(degrees).toFixed(5))}° ${degrees < 0 ? 'S' : 'N'}`;
}

function longitude(degrees: number): string {
  return `${Number(Math.abs(degrees).toFixed(5))}° ${degrees < 0 ? 'W' : 'E'}`;
}

function distance(metres: number): string {
  const [amount, unit] = metres < 1000 ? [metres, 'm'] : [metres / 1000, 'km'];
  return `${count(Number(amount.toPrecision(2)))} ${unit}`;
}

/** East of the extent's western edge, which may lie on the other side of 180°. */
function degreesEast({ west }: Extent, lng: number): number {
  // A spot is rounded, so it may lie a little to the west of the edge.
  return lng - west + (lng - west < -1e-5 ? 360 : 0);
}

function metresEast(extent: Extent, lng: number): number {
  const middle = (extent.south + extent.north) / 2;
  return degreesEast(extent, lng) * METRES_A_DEGREE * Math.cos((middle * Math.PI) / 180);
}

function sizeOf(extent: Extent): [width: number, height: number] {
  return [metresEast(extent, extent.east), (extent.north - extent.south) * METRES_A_DEGREE];
}

function between(from: string, to: string): string {
  return from === to ? from : `${from} to ${to}`;
}

function extentWords({ south, north, west, east }: Extent): [latitude: string, longitude: string] {
  return [between(latitude(south), latitude(north)), between(longitude(west), longitude(east))];
}

/** The longest round distance that is no longer than this. */
function roundDistance(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return [5, 2, 1].map((step) => step * power).find((metres) => metres <= most)!;
}

function totalOf(spots: Spot[]): number {
  return spots.reduce((sum, spot) => sum + spot.count, 0);
}

/** The stretch that holds the middle nine tenths of the answers, with as much again on each side. */
function bulkOf(spots: Spot[], valueOf: (spot: Spot) => number): [low: number, high: number] {
  const total = totalOf(spots);
  let seen = 0;
  const middle = spots
    .toSorted((a, b) => valueOf(a) - valueOf(b))
    .filter((spot) => (seen += spot.count) > total * 0.05 && seen - spot.count < total * 0.95)
    .map(valueOf);
  const [low, high] = [middle[0]!, middle.at(-1)!];
  return [2 * low - high, 2 * high - low];
}

/** What a plot shows. One far-off place, such as a slip of the keyboard, would shrink all the others to a dot. */
export function viewOf({ spots }: Positions, extent: Extent): Extent {
  const eastOf = ({ lng }: Spot): number => degreesEast(extent, lng);
  const [south, north] = bulkOf(spots, ({ lat }) => lat);
  const [west, east] = bulkOf(spots, eastOf);
  const near = spots
    .filter((spot) => spot.lat >= south && spot.lat <= north && eastOf(spot) >= west && eastOf(spot) <= east)
    .sort((a, b) => eastOf(a) - eastOf(b));
  if (near.length < 2) return extent;
  const latitudes = near.map(({ lat }) => lat);
  const bulk = {
    south: Math.min(...latitudes),
    north: Math.max(...latitudes),
    west: near[0]!.lng,
    east: near.at(-1)!.lng,
  };
  return Math.max(...sizeOf(bulk)) * 4 < Math.max(...sizeOf(extent)) ? bulk : extent;
}

/** North is up, and a distance is as long in either direction. Groups share the view of the whole. */
export function positionsPlot({ spots }: Positions, view: Extent): Child {
  const { width, height, margin } = PLOT;
  const [across, up] = sizeOf(view);
  const perMetre = Math.min(
    (width - 2 * margin) / Math.max(across, 50),
    (height - 3 * margin) / Math.max(up, 50),
  );
  const placed = spots
    .map((spot) => ({
      ...spot,
      cx: width / 2 + (metresEast(view, spot.lng) - across / 2) * perMetre,
      cy: (height - margin) / 2 - ((spot.lat - view.south) * METRES_A_DEGREE - up / 2) * perMetre,
    }))
    .filter(({ cx, cy }) => cx >= 0 && cx <= width && cy >= 0 && cy <= height);
  const outside = totalOf(spots) - totalOf(placed);
  const most = Math.max(10, ...placed.map((spot) => spot.count));
  const dots = placed.map(({ lat, lng, cx, cy, count: times }) => {
    const r = 3.5 + 7 * Math.sqrt((times - 1) / (most - 1));
    const title = s('title', `${count(times)} near ${latitude(lat)}, ${longitude(lng)}`);
    return s('circle.spot', { cx: cx.toFixed(1), cy: cy.toFixed(1), r: r.toFixed(1) }, title);
  });
  const bar = roundDistance(width / 4 / perMetre);
  const end = margin + bar * perMetre;
  const label = `A plot of the places, ${extentWords(view).join(' and ')}`;
  return h(
    'div.positions',
    s(
      'svg',
      { viewBox: `0 0 ${width} ${height}`, role: 'img', ariaLabel: label },
      s('rect.ground', { width, height, rx: 8 }),
      dots,
      s('path.interval', { d: `M${margin} ${height - 18}v5H${end.toFixed(1)}v-5`, fill: 'none' }),
      s('text', { x: (end + 8).toFixed(1), y: height - 11 }, distance(bar)),
      s('text', { x: width - 12, y: height - 11, textAnchor: 'end' }, 'N ↑'),
    ),
    outside > 0 ? aside(`Far from the rest, and outside this plot: ${count(outside)}.`) : null,
  );
}

export function positionCharts(question: Positions & { label: string }): Child[] {
  const { extent, spots, label } = question;
  if (!extent) return [];
  const [latitudes, longitudes] = extentWords(extent);
  const size = sizeOf(extent);
  const busiest = spots.toSorted((a, b) => b.count - a.count).slice(0, LISTED_SPOTS);
  const rows = busiest.map((spot) => ({
    label: `${latitude(spot.lat)}, ${longitude(spot.lng)}`,
    cells: [count(spot.count)],
  }));
  return [
    figures('dl.figures.extent', {
      Latitude: latitudes,
      Longitude: longitudes,
      ...(size.some(Boolean) && { Extent: size.map(distance).join(' × ') }),
    }),
    positionsPlot(question, viewOf(question, extent)),
    spots.some((spot) => spot.count > 1)
      ? aside('A larger dot stands for several answers that lie close together.')
      : null,
    folded(
      label,
      figuresTable(label, ['Near', 'Answers'], rows),
      spots.length > LISTED_SPOTS
        ? aside(`These are the ${LISTED_SPOTS} busiest spots. An export has every place.`)
        : null,
    ),
  ];
}
