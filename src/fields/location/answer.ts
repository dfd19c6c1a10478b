import type { AnswerType } from '../../engine/answer-type.ts';
import { isBlank, isRecord, type Input } from '../../engine/input.ts';
import { tidy } from '../../engine/tidy.ts';
import { parseCoordinates } from './coordinates.ts';
import { linkIn, parseMapLink } from './map-links.ts';
import { positionOf, positionText, type Position } from './position.ts';

/** Well above the longest links that maps make. */
const LONGEST_TEXT = 4000;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

function parsePosition(typed: string, locale: string): Position | undefined {
  if (typed.length > LONGEST_TEXT) return undefined;
  const text = tidy(typed);
  const link = linkIn(text);
  return link ? parseMapLink(link) : parseCoordinates(text, locale);
}

/** A form post sends `place.lat` as text. */
function numberOf(part: unknown): number {
  if (typeof part === 'string' && /^[+-]?\d+(\.\d+)?$/.test(part.trim())) return Number(part);
  return typeof part === 'number' && isFinite(part) ? part : NaN;
}

function readParts({ lat, lng, accuracy, ...others }: Input): Position | undefined {
  const radius = isBlank(accuracy) ? undefined : numberOf(accuracy);
  const position = positionOf(numberOf(lat), numberOf(lng), radius);
  const isWhole = Object.keys(others).length === 0 && !Object.values(position).some(Number.isNaN);
  return isWhole && !(radius! < 0) ? position : undefined;
}

/** What was typed stays as it is. A position from a default, a link or a tool is written out. */
export function controlText(raw: unknown): string {
  if (typeof raw === 'string') return raw;
  const position = isRecord(raw) && readParts(raw);
  return position ? positionText(position) : '';
}

export const location: AnswerType<Position, 'location'> = {
  schema: () => ({
    type: 'object',
    properties: {
      lat: { type: 'number', minimum: -90, maximum: 90, description: 'Degrees north; south is negative.' },
      lng: { type: 'number', minimum: -180, maximum: 180, description: 'Degrees east; west is negative.' },
      accuracy: { type: 'number', minimum: 0, description: 'In metres, if it is known.' },
    },
    required: ['lat', 'lng'],
    additionalProperties: false,
  }),
  read(raw, _field, { locale }) {
    if (typeof raw === 'string') return parsePosition(raw, locale) ?? raw;
    if (!isRecord(raw)) return raw;
    // The page's checker does not know `required`, so a faulty record must fail as no record at all.
    return Object.values(raw).every(isBlank) ? undefined : (readParts(raw) ?? JSON.stringify(raw));
  },
  // Among right-to-left words the two numbers would trade places.
  display: (position, { label }) =>
    RIGHT_TO_LEFT.test(label) ? `\u2066${positionText(position)}\u2069` : positionText(position),
  hasOwnFill: true,
};
