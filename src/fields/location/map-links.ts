/** Reads the place out of a link. Nothing is fetched, so a shortened link has none. */
import { parseCoordinates } from './coordinates.ts';
import { positionOf, type Position } from './position.ts';

const PAIR = String.raw`(-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)`;
const GEO_URI = new RegExp(String.raw`^${PAIR}(?:,-?[\d.]+)?(?:;crs=wgs84)?(?:;u=(\d+(?:\.\d+)?))?$`, 'i');

/** Texts that may be coordinates. A pin comes before the middle of the view. */
type Candidates = (link: URL) => (string | null | undefined)[];

function inQuery({ searchParams }: URL, ...names: string[]): (string | null)[] {
  return names.map((name) => searchParams.get(name));
}

function google(link: URL): ReturnType<Candidates> {
  const path = decodeURIComponent(link.pathname).replaceAll('+', ' ');
  // A route has several places.
  if (path.includes('/dir/')) return inQuery(link, 'destination');
  // Places that were looked at earlier stay in the link, before the one that it shows.
  const pin = [...path.matchAll(/!3d(-?[\d.]+)!4d(-?[\d.]+)/g)].at(-1);
  return [
    pin?.slice(1).join(', '),
    /\/(?:place|search)\/([^/]+)/.exec(path)?.[1],
    ...inQuery(link, 'q', 'query', 'll', 'center'),
    new RegExp(`/@${PAIR}`).exec(path)?.slice(1).join(', '),
  ];
}

function openStreetMap(link: URL): ReturnType<Candidates> {
  const view = /map=[\d.]+\/(-?[\d.]+)\/(-?[\d.]+)/.exec(link.hash);
  return [inQuery(link, 'mlat', 'mlon').join(', '), ...inQuery(link, 'query'), view?.slice(1).join(', ')];
}

/** Only known maps, because some others put the longitude first. */
const MAPS: [host: RegExp, candidates: Candidates][] = [
  [/(^|\.)google(\.[a-z]{2,3}){1,2}$/, google],
  [/(^|\.)(openstreetmap|osm)\.org$/, openStreetMap],
  [/^maps\.apple\.com$/, (link) => inQuery(link, 'coordinate', 'll', 'q', 'center')],
  [/(^|\.)bing\.com$/, (link) => [link.searchParams.get('cp')?.replace('~', ', ')]],
  [/(^|\.)waze\.com$/, (link) => inQuery(link, 'll')],
];

/** In a link a comma always divides. Android puts a label in brackets after the numbers. */
function readCandidate(text: string | null | undefined): Position | undefined {
  return text ? parseCoordinates(text.replace(/^loc:|\(.*\)$/g, '').replace(',', ', ')) : undefined;
}

/** RFC 5870. Android writes `geo:0,0?q=…` for a pin or for a search. */
function readGeoUri(link: URL): Position | undefined {
  const [, lat, lng, accuracy] = GEO_URI.exec(decodeURIComponent(link.pathname).replaceAll(' ', '')) ?? [];
  if (!lat) return undefined;
  const query = link.searchParams.get('q');
  const position = positionOf(Number(lat), Number(lng), accuracy ? Number(accuracy) : undefined);
  return query && !position.lat && !position.lng ? readCandidate(query) : (readCandidate(query) ?? position);
}

/** An app's Share button puts the place's name before the link. */
export function linkIn(text: string): string | undefined {
  const link = /\bgeo:.*|\bhttps?:\/\/\S+/i.exec(text)?.[0];
  return link ?? (/^[a-z]+(\.[a-z]+)+\/\S+$/i.test(text) ? `https://${text}` : undefined);
}

export function parseMapLink(address: string): Position | undefined {
  try {
    const link = new URL(address);
    if (link.protocol === 'geo:') return readGeoUri(link);
    const candidates = MAPS.find(([host]) => host.test(link.hostname))?.[1](link);
    return candidates?.map(readCandidate).find(Boolean);
  } catch {
    // It was cut short in the middle of an escape, or is no address.
    return undefined;
  }
}
