/** Reads a latitude and a longitude as people write them. */
import { positionOf, type Position } from './position.ts';

interface Coordinate {
  degrees: number;
  /** N, S, E or W. */
  hemisphere?: string;
}

const LONGEST = 100;
const JAPANESE_HEMISPHERES: Record<string, string> = { 北緯: 'N', 南緯: 'S', 東経: 'E', 西経: 'W' };

/** By language, the letters that it has for east and west. O is Ost in one, and ouest in another. */
const LOCAL_HEMISPHERES: Record<string, Record<string, string>> = {
  de: { O: 'E' },
  nl: { O: 'E' },
  es: { O: 'W' },
  fr: { O: 'W' },
  it: { O: 'W' },
  pt: { O: 'W', L: 'E' },
};

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const AMOUNT = String.raw`${NUMBER}(?: ?[°:] ?| |$)(?:${NUMBER}(?: ?[':] ?| |$)(?:${NUMBER} ?"?)?)?`;
const DEGREES_MINUTES_SECONDS = new RegExp(`^${AMOUNT}$`);
const WITH_HEMISPHERE = /^([NSEW]?) ?([+-]?)(.*?) ?([NSEW]?)$/;
const ACCURACY = new RegExp(String.raw`[ ,]*\(?(?:±|\+/?-) ?${NUMBER} ?M?\)?$`);
/** Latitude, longitude, altitude and accuracy, as ODK writes them. */
const GEOPOINT = /^(-?\d+\.\d+) (-?\d+\.\d+) -?\d+(?:\.\d+)? (\d+(?:\.\d+)?)$/;

function numberIn(text: string): number {
  return Number(text.replace(',', '.'));
}

/** Keyboards, word processors and maps each have their own marks for the same thing. */
function withPlainMarks(text: string): string {
  return text
    .replace(/[北南]緯|[東西]経/g, (word) => JAPANESE_HEMISPHERES[word]!)
    .replace(/[º˚度]/g, '°')
    .replace(/[′’‘´`分]/g, "'")
    .replace(/''|[″”“秒]/g, '"')
    .replace(/[،、]/g, ', ')
    .replaceAll('٫', '.')
    .replace(/\s+/g, ' ')
    .replace(/^[([](.*)[)\]]$/, '$1')
    .trim()
    .toUpperCase();
}

function readCoordinate(text: string): Coordinate | undefined {
  const [, before = '', sign = '', amount = '', after = ''] = WITH_HEMISPHERE.exec(text)!;
  const hemisphere = before + after;
  // A sign beside a letter may or may not turn it round.
  if (hemisphere.length > 1 || (hemisphere && sign)) return undefined;
  const parts = DEGREES_MINUTES_SECONDS.exec(amount)?.slice(1).filter(Boolean);
  if (!parts || parts.slice(0, -1).some((part) => /\D/.test(part))) return undefined;
  // Bare numbers in a row are minutes and seconds only beside a letter.
  if (parts.length > 1 && !hemisphere && !/[°:]/.test(amount)) return undefined;
  const [whole = 0, minutes = 0, seconds = 0] = parts.map(numberIn);
  if (minutes >= 60 || seconds >= 60) return undefined;
  // Seven decimals are a centimetre.
  const size = parts.length > 1 ? Number((whole + minutes / 60 + seconds / 3600).toFixed(7)) : whole;
  return { degrees: /[-SW]/.test(sign + hemisphere) ? -size : size, hemisphere };
}

function pairOf(first?: Coordinate, second?: Coordinate): [lat: number, lng: number] | undefined {
  if (!first || !second) return undefined;
  const letters = `${first.hemisphere}${second.hemisphere}`;
  if (/^([NS][EW])?$/.test(letters)) return [first.degrees, second.degrees];
  return /^[EW][NS]$/.test(letters) ? [second.degrees, first.degrees] : undefined;
}

/** Tries each place where the text could divide in two, and takes it only if all that make sense agree. */
function onlyReading(text: string): [lat: number, lng: number] | undefined {
  // One number with a decimal comma, or two whole ones.
  if (/^[+-]?\d+,\d+$/.test(text)) return undefined;
  const readings = new Map<string, [number, number]>();
  for (const { index, 0: gap } of text.matchAll(/ ?[,;/] ?| |(?<=[NSEW])|(?=[NSEW])/g)) {
    const pair = pairOf(readCoordinate(text.slice(0, index)), readCoordinate(text.slice(index + gap.length)));
    if (pair) readings.set(String(pair), pair);
  }
  return readings.size === 1 ? [...readings.values()][0] : undefined;
}

/** Takes tidy text. It does not mind the range. */
export function parseCoordinates(typed: string, locale = ''): Position | undefined {
  if (typed.length > LONGEST) return undefined;
  const letters = LOCAL_HEMISPHERES[locale.split('-')[0]!];
  const text = withPlainMarks(typed).replace(/[OL]/g, (letter) => letters?.[letter] ?? letter);
  const geopoint = GEOPOINT.exec(text)?.slice(1).map(Number);
  // ODK writes an accuracy of 0 for a point that was placed by hand.
  if (geopoint) return positionOf(geopoint[0]!, geopoint[1]!, geopoint[2] || undefined);
  const accuracy = ACCURACY.exec(text);
  const pair = onlyReading(text.slice(0, accuracy?.index));
  return pair && positionOf(...pair, accuracy ? numberIn(accuracy[1]!) : undefined);
}
