import type { Cell, DateCell, LinkCell } from '../cells.ts';
import { STYLE } from './parts.ts';
import { cellText, escapeXml } from './text.ts';

const DAY_MS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** Excel has no day before 1900, and counts a 29 February in that year. */
const FIRST_DAY = '1900-03-01';
/** Of text in a formula. */
const LONGEST_LINK = 255;

function textXml(text: string, place: string, style?: number): string {
  // Without the text format, editing the cell would turn it into a number or a formula.
  style ??= /^[=+\-@\d]/.test(text) ? STYLE.text : STYLE.plain;
  // A table of shared strings would have to stay in memory.
  return `<c r="${place}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeXml(cellText(text))}</t></is></c>`;
}

function dateXml({ wall }: DateCell, place: string): string {
  const [day, time] = wall.split(' ');
  const serial = (Date.parse(`${day}T${time ?? '00:00'}Z`) - DAY_ZERO) / DAY_MS;
  if (wall < FIRST_DAY || Number.isNaN(serial)) return textXml(wall, place);
  return `<c r="${place}" s="${time ? STYLE.datetime : STYLE.date}"><v>${serial}</v></c>`;
}

/** A formula, because a sheet's own list of links comes after its rows and would have to stay in memory. */
function linkXml({ text, path }: LinkCell, place: string): string {
  if (Math.max(text.length, path.length) > LONGEST_LINK) return textXml(text, place);
  const quoted = (each: string): string => `"${each.replaceAll('"', '""')}"`;
  const formula = escapeXml(`HYPERLINK(${quoted(path)},${quoted(text)})`);
  return `<c r="${place}" s="${STYLE.link}" t="str"><f>${formula}</f><v>${escapeXml(cellText(text))}</v></c>`;
}

/** `style` is for a heading, or for a number. */
export function cellXml(cell: Cell, place: string, style?: number): string {
  if (cell === undefined) return '';
  if (typeof cell === 'number') return `<c r="${place}"${style ? ` s="${style}"` : ''}><v>${cell}</v></c>`;
  if (typeof cell === 'boolean') return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
  if (typeof cell === 'string') return textXml(cell, place, style);
  return 'wall' in cell ? dateXml(cell, place) : linkXml(cell, place);
}
