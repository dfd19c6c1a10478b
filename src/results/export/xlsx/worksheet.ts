import type { Cell } from '../rows.ts';
import { DECLARATION, NAMESPACE, STYLE } from './parts.ts';
import { cellText, escapeXml } from './text.ts';

const WIDTH = { least: 10, most: 45, sampledRows: 50 };

const FROZEN_HEADING =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

/** A, B, … Z, AA. */
function lettersOf(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : lettersOf(Math.floor(index / 26) - 1) + last;
}

function cellXml(cell: Cell, place: string, isHeading: boolean): string {
  if (cell === undefined) return '';
  if (typeof cell === 'number') return `<c r="${place}"><v>${cell}</v></c>`;
  if (typeof cell === 'boolean') return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
  // Without the text format, editing the cell would turn it into a number or a formula.
  const style = isHeading ? STYLE.heading : /^[=+\-@\d]/.test(cell) ? STYLE.text : STYLE.plain;
  // A table of shared strings would have to stay in memory.
  return `<c r="${place}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escapeXml(cellText(cell))}</t></is></c>`;
}

/** One sheet's XML, which is taken in pieces while rows are added. The first row is the heading. */
export class Worksheet {
  readonly #widths: number[] = [];
  #rows = 0;
  #waiting = '';
  #hasBegun = false;

  /** Gives the length of the row's XML. */
  add(row: Cell[]): number {
    const number = ++this.#rows;
    if (number <= WIDTH.sampledRows) this.#widen(row);
    const cells = row.map((cell, index) => cellXml(cell, `${lettersOf(index)}${number}`, number === 1));
    const xml = `<row r="${number}">${cells.join('')}</row>`;
    this.#waiting += xml;
    return xml.length;
  }

  /** What was added since the last call. The first piece fixes the widths, so a heading waits for a row. */
  take(): string {
    return this.#rows > 1 ? this.#piece() : '';
  }

  end(): string {
    return `${this.#piece()}</sheetData></worksheet>`;
  }

  #piece(): string {
    const piece = (this.#hasBegun ? '' : this.#beginning()) + this.#waiting;
    this.#hasBegun = true;
    this.#waiting = '';
    return piece;
  }

  #widen(row: Cell[]): void {
    row.forEach((cell, index) => {
      const wanted = Math.max(this.#widths[index] ?? WIDTH.least, String(cell ?? '').length + 2);
      this.#widths[index] = Math.min(wanted, WIDTH.most);
    });
  }

  #beginning(): string {
    const columns = this.#widths.map(
      (width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
    );
    return `${DECLARATION}<worksheet xmlns="${NAMESPACE}">${FROZEN_HEADING}<cols>${columns.join('')}</cols><sheetData>`;
  }
}
