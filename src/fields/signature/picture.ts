/** Makes a signature's file: dark ink on white, so that it can be read in any viewer and on paper. */
import type { Element } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { s } from 'hastscript';
import type { MadeFile } from '../traits.ts';
import { MADE_TYPE, UNNAMED_FILE, type Signature } from './answer.ts';
import { pathOf, readDrawing, type Stroke } from './drawing.ts';

const INK = '#14183c';
const MARGIN = 40;
const FONT_SIZE = 64;
/** Of the file's own units, to a CSS pixel. */
const SCALE = 2;

/** XML has no way to write these. */
const UNWRITABLE = /[\p{Cc}\p{NChar}]+/gu;
const STARTS_RIGHT_TO_LEFT =
  /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

interface Part {
  width: number;
  height: number;
  /** Draws it with the middle of its top edge at this point. */
  at(x: number, y: number): Element;
}

function drawnPart(strokes: Stroke[]): Part {
  const points = strokes.flat();
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const width = Math.max(...xs) - left;
  const pen = { fill: 'none', stroke: INK, strokeWidth: 6, strokeLinecap: 'round', strokeLinejoin: 'round' };
  return {
    width,
    height: Math.max(...ys) - top,
    at: (x, y) =>
      s('path', { ...pen, transform: `translate(${x - width / 2 - left} ${y - top})`, d: pathOf(strokes) }),
  };
}

/** The viewer chooses the font, so each character gets the room of a wide one of its kind. */
function emsOf(character: string): number {
  if (/[ -?a-ln-vx-z\p{sc=Arabic}\p{sc=Hebrew}]/u.test(character)) return 0.65;
  return /[A-LN-VX-Z]/.test(character) ? 0.85 : 1.1;
}

/** It stays text, so the viewer shapes any script, and it can be copied and searched. */
function typedPart(name: string): Part {
  const style = {
    fill: INK,
    fontFamily: 'serif',
    fontSize: FONT_SIZE,
    textAnchor: 'middle',
    direction: STARTS_RIGHT_TO_LEFT.test(name) ? 'rtl' : 'ltr',
  };
  return {
    width: Math.ceil(Array.from(name, emsOf).reduce((sum, ems) => sum + ems) * FONT_SIZE),
    height: FONT_SIZE * 1.4,
    at: (x, y) => s('text', { ...style, x, y: y + FONT_SIZE }, name),
  };
}

/** The same signature always gives the same bytes, by which a retry is known. */
export function pictureOf({ name: typed, drawing }: Signature): MadeFile {
  const name = typed?.toWellFormed().replace(UNWRITABLE, ' ');
  const parts = [...(drawing ? [drawnPart(readDrawing(drawing)!)] : []), ...(name ? [typedPart(name)] : [])];
  const width = Math.max(...parts.map((part) => part.width)) + 2 * MARGIN;
  let height = MARGIN;
  const shapes = parts.map((part) => {
    const shape = part.at(width / 2, height);
    height += Math.ceil(part.height) + MARGIN;
    return shape;
  });
  const size = { width: width / SCALE, height: height / SCALE, viewBox: `0 0 ${width} ${height}` };
  const paper = s('rect', { width, height, fill: '#fff' });
  const picture = s('svg', { xmlns: 'http://www.w3.org/2000/svg', ...size }, paper, shapes);
  // `]]>` may not stand in XML text, and the serialiser escapes only what HTML needs.
  const text = toHtml(picture, { space: 'svg' }).replaceAll(']]>', ']]&gt;');
  return { name: name ? `${name.replace(/[/\\]/g, '-')}.svg` : UNNAMED_FILE, type: MADE_TYPE, text };
}
