import type { AnswerType } from '../../engine/answer-type.ts';
import { isBlank, isRecord, listOf, type Input } from '../../engine/input.ts';
import { isStrayMark, LONGEST_DRAWING, readDrawing } from './drawing.ts';

/** A typed name, a drawing or both, until the server makes their file. With an `id`, it is a stored file. */
export interface Signature {
  name?: string;
  drawing?: string;
  id?: string;
  type?: string;
}

export const MADE_TYPE = 'image/svg+xml';
/** The file of a typed name is named after it, so that exports and the search have the name as text. */
export const UNNAMED_FILE = 'signature.svg';

export const LONGEST_NAME = 120;
const UPLOAD_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** A checkbox holds a drawing or a stored file as JSON text. Other text is an upload's id, or a name. */
function readPart(raw: unknown): unknown {
  if (typeof raw !== 'string') return raw;
  const text = raw.trim();
  if (UPLOAD_ID.test(text)) return { id: text };
  try {
    return text.startsWith('{') ? JSON.parse(text) : { name: raw };
  } catch {
    return { name: raw };
  }
}

/** What the two controls hold, or would. `held` is a drawing or a stored file. */
export function controlValues(raw: unknown): { name: string; held?: Signature } {
  const parts = listOf(raw).map(readPart).filter(isRecord);
  const stored = parts.find(({ id }) => id !== undefined);
  const textOf = (key: string): string | undefined =>
    parts
      .map((part) => part !== stored && part[key])
      .findLast((text): text is string => !!text && typeof text === 'string');
  const drawing = textOf('drawing');
  return { name: textOf('name') ?? '', held: drawing ? { drawing } : stored };
}

function withoutBlanks(part: Input): Input {
  const entries = Object.entries(part).map(([key, value]) => [
    key,
    typeof value === 'string' ? value.trim() : value,
  ]);
  return Object.fromEntries(entries.filter(([, value]) => !isBlank(value))) as Input;
}

function isStray(drawing: unknown): boolean {
  const strokes = typeof drawing === 'string' && drawing.length <= LONGEST_DRAWING && readDrawing(drawing);
  return !!strokes && isStrayMark(strokes);
}

export function readSignature(raw: unknown): unknown {
  const parts = listOf(raw).flatMap((item) => (isBlank(item) ? [] : [readPart(item)]));
  if (!parts.every(isRecord) || parts.length > 2) return parts;
  const stored = parts.find(({ id }) => id !== undefined);
  const [first, second] = parts.filter((part) => part !== stored).map(withoutBlanks);
  // Two names are two signatures.
  if (second && Object.keys(second).some((key) => Object.hasOwn(first!, key))) return parts;
  const written = { ...first, ...second };
  if (isStray(written.drawing)) delete written.drawing;
  // A new signature replaces a stored one.
  return Object.keys(written).length > 0 ? written : stored;
}

/** It has a letter or a digit of some script, and is not a picture sent as text. */
function isName(name: string): boolean {
  return /[\p{L}\p{N}]/u.test(name) && !/^data:|^[{<]/i.test(name);
}

export const signature: AnswerType<Signature, 'signature'> = {
  schema: () => ({
    type: 'object',
    properties: {
      name: { type: 'string', description: 'The name that the person typed.' },
      drawing: { type: 'string', description: 'The points that the page’s pad took.' },
      id: { type: 'string', description: 'Of an uploaded picture.' },
      type: { type: 'string' },
      size: { type: 'number' },
    },
    additionalProperties: false,
  }),
  read: readSignature,
  check({ id, name, drawing, ...others }) {
    if (id !== undefined) return undefined;
    if (Object.keys(others).length > 0 || (name !== undefined && !isName(name))) return ['invalid'];
    if (Array.from(name ?? '').length > LONGEST_NAME) return ['maxLength', LONGEST_NAME];
    if (drawing === undefined) return undefined;
    return drawing.length <= LONGEST_DRAWING && readDrawing(drawing) ? undefined : ['invalid'];
  },
  display({ id, type, name = UNNAMED_FILE }, _field, { messages }) {
    if (name === UNNAMED_FILE || (id !== undefined && type !== MADE_TYPE)) return messages.signed!;
    return id === undefined ? name : name.replace(/\.svg$/, '');
  },
  personOnly: 'sign',
  isBinding: true,
  hasOwnFill: true,
};
