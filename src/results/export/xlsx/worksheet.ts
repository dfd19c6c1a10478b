import { textOf, type Cell } from '../cells.ts';
import { cellXml } from './cell.ts';
import { DECLARATION, NAMESPACE, STYLE } from './parts.ts';

const WIDTH = { least: 10, most: 45, sampledRows: 50, ofFormat: 8 };

const FROZEN_HEADING =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

/** A, B, … Z, AA. */
function lettersOf(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : lettersOf(Math.floor(index / 26) - 1) + last;
}

/** One sheet's XML, which is taken in pieces while rows are added. The first row is the heading. */
export class Worksheet {
  readonly #widths: number[] = [];
  #rows = 0;
  #waiting = '';
  #hasBegun = false;
  readonly #isForPerson: boolean;
  /** By column. */
  readonly #numberStyles: (number | undefined)[];

  constructor(isForPerson: boolean, numberStyles: (number | undefined)[]) {
    this.#numberStyles = numberStyles;
    this.#isForPerson = isForPerson;
  }

  /** Gives the length of the row's XML. */
  add(row: Cell[]): number {
    const number = ++this.#rows;
    if (number <= WIDTH.sampledRows) this.#widen(row);
    const heading = this.#isForPerson ? STYLE.question : STYLE.heading;
    const style = number === 1 ? heading : undefined;
    const cells = row.map((cell, index) =>
      cellXml(
        cell,
        `${lettersOf(index)}${number}`,
        typeof cell === 'number' ? this.#numberStyles[index] : style,
      ),
    );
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
      // A formatted number that does not fit is shown as ###.
      const room = this.#numberStyles[index] ? WIDTH.ofFormat : 2;
      const wanted = Math.max(this.#widths[index] ?? WIDTH.least, textOf(cell).length + room);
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
