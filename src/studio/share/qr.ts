/** A link as a QR code: black on white with a quiet border, as scanners need it in dark mode too. */
import { crc32, deflateSync } from 'node:zlib';
import { encode } from 'uqr';

/** A poster's width, in pixels. */
const PNG_WIDTH = 1200;
const PNG_SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

function modulesOf(link: string): boolean[][] {
  return encode(link, { ecc: 'M', border: 4 }).data;
}

export function qrSvg(link: string): string {
  const rows = modulesOf(link);
  const size = rows.length;
  const runs = rows.flatMap((row, y) =>
    Array.from(
      row.map(Number).join('').matchAll(/1+/g),
      (run) => `M${run.index} ${y + 0.5}h${run[0].length}`,
    ),
  );
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" width="${size * 8}" height="${size * 8}" shape-rendering="crispEdges">` +
    `<path fill="#fff" d="M0 0h${size}v${size}H0z"/><path stroke="#000" d="${runs.join('')}"/></svg>\n`
  );
}

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.alloc(data.length + 12);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4);
  data.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

/** One bit a pixel. A module is a whole number of bytes wide, so no bits need packing. */
export function qrPng(link: string): Buffer<ArrayBuffer> {
  const rows = modulesOf(link);
  const moduleBytes = Math.ceil(PNG_WIDTH / 8 / rows.length);
  const scale = moduleBytes * 8;
  const header = Buffer.alloc(13);
  header.writeUInt32BE(rows.length * scale, 0);
  header.writeUInt32BE(rows.length * scale, 4);
  header.writeUInt8(1, 8);
  const lines = rows.flatMap((row) => {
    const modules = row.map((isDark) => Buffer.alloc(moduleBytes, isDark ? 0 : 0xff));
    // A line starts with the number of its filter, and 0 is none.
    return Array<Buffer>(scale).fill(Buffer.concat([Buffer.of(0), ...modules]));
  });
  const pixels = deflateSync(Buffer.concat(lines));
  return Buffer.concat([
    PNG_SIGNATURE,
    chunk('IHDR', header),
    chunk('IDAT', pixels),
    chunk('IEND', Buffer.of()),
  ]);
}
