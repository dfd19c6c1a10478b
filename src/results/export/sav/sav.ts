import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import { localise } from '../../../i18n/localise.ts';
import type { PlainCell } from '../cells.ts';
import { plainLabel, type Scale } from '../columns/column.ts';
import { distinctTitles } from '../columns/headings.ts';
import { entriesIn, hostOn, type Entry } from '../entries.ts';
import { openScan, type Chunks, type ExportJob } from '../job.ts';
import { planExport } from '../plan.ts';
import { ABSENCES } from '../reading.ts';
import { latestField } from '../sheets.ts';
import { Spool, type Piece } from '../spool.ts';
import type { Table } from '../tables.ts';
import { dictionaryBytes, LONGEST, type ResponseSet } from './dictionary.ts';
import { cutToBytes, variableNames } from './names.ts';
import { RowWriter } from './rows.ts';
import { segmentsOf } from './segments.ts';
import { Extent, variableOf, type Datum, type Variable } from './variable.ts';

const PIECE_CHARACTERS = 128 * 1024;
const CHUNK_BYTES = 64 * 1024;
const REASONS = Object.keys(ABSENCES);

const [deflate, inflate] = [promisify(deflateRaw), promisify(inflateRaw)];

function dataOf({ columns }: Table, entry: Entry, extents: Extent[], marks: boolean): Datum[] {
  return columns.map((column, index) => {
    const host = hostOn(column.sheet, entry);
    const cell = column.cell(host) as PlainCell;
    if (cell === undefined) return marks && column.absence ? [REASONS.indexOf(column.absence(host))] : null;
    extents[index]!.add(cell);
    return cell;
  });
}

/** A long question gives way to its scale, which is all that tells two such variables apart. */
function withScale(label: string, scale: Scale | undefined): string {
  if (!scale || Buffer.byteLength(label) <= LONGEST.label) return label;
  const ending = `… [${cutToBytes(scale.label, LONGEST.valueLabel)}]`;
  return cutToBytes(label, LONGEST.label - Buffer.byteLength(ending)) + ending;
}

function setsOf({ columns }: Table): ResponseSet[] {
  const ticks = [...columns.entries()].filter(
    ([, { spread, meaning }]) => spread && meaning.kind === 'boolean',
  );
  const sets = [...Map.groupBy(ticks, ([, { source }]) => source!)].filter(
    ([, members]) => members.length > 1,
  );
  // The mark before a set's name counts towards its length.
  const names = variableNames(sets.map(([{ key }]) => key.slice(0, 15)));
  return sets.map(([source, members], index) => ({
    name: names[index]!,
    label: plainLabel(latestField(source).label),
    members: members.map(([place]) => place),
  }));
}

async function* rowBytes(pieces: Piece[], variables: Variable[]): Chunks {
  const writer = new RowWriter();
  const segments = variables.map(({ width }) => segmentsOf(width));
  for (const piece of pieces) {
    for (const row of JSON.parse(`[${String(await inflate(await piece()))}]`) as Datum[][]) {
      row.forEach((datum, index) => {
        const { width, missing, encode } = variables[index]!;
        const value = datum === null ? undefined : Array.isArray(datum) ? missing[datum[0]] : encode(datum);
        if (width > 0) writer.text((value ?? '') as string, segments[index]!);
        else writer.number(value as number | undefined);
      });
      if (writer.length < CHUNK_BYTES) continue;
      yield writer.take();
      await nextTurn();
    }
  }
  yield writer.end();
}

/**
 * One sheet as an SPSS system file. The file starts with the width of each text, which is known only after the last
 * row. So the rows wait in a spool: a second scan could find them changed.
 */
export async function* exportSav(asked: ExportJob): Chunks {
  const marks = asked.missing ?? true;
  const job: ExportJob = { ...asked, labels: false, headings: 'keys', wide: true, missing: marks };
  const { versions, submissions } = await openScan(job);
  const plan = await planExport(job, versions, { isTyped: true });
  const table = plan.table(job.sheet);
  const extents = table.columns.map(({ meaning }) => new Extent(meaning));
  const spool = new Spool();
  try {
    const pieces: Piece[] = [];
    let [waiting, rows] = ['', 0];
    const flush = async (): Promise<void> => {
      pieces.push(await spool.keep(await deflate(waiting, { level: 1 })));
      waiting = '';
    };
    for await (const submission of submissions) {
      for (const entry of entriesIn(plan.read(submission), table.sheet)) {
        waiting += (waiting && ',') + JSON.stringify(dataOf(table, entry, extents, marks));
        rows++;
        if (waiting.length >= PIECE_CHARACTERS) await flush();
      }
    }
    await flush();

    const [names, labels] = [variableNames(table.header), distinctTitles(table.columns)];
    const variables = table.columns.map(({ meaning, absence, scale }, index) => ({
      ...variableOf(meaning, extents[index]!, marks && !!absence),
      name: names[index]!,
      label: withScale(labels[index]!, scale),
    }));
    const label = versions[0] ? plainLabel(localise(versions[0], job.locale).form.name) : '';
    yield dictionaryBytes({ label, variables, sets: setsOf(table), rows });
    yield* rowBytes(pieces, variables);
  } finally {
    await spool.close();
  }
}
