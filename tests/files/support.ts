import { crc32, deflateSync } from 'node:zlib';
import { PICTURES_PATH } from '../../src/engine/referred.ts';
import { digestOf } from '../../src/syntax/referred-files.ts';
import type { Visitor } from '../studio/support.ts';

function chunk(type: string, data: Buffer) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const whole = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(body), whole.length - 4);
  return whole;
}

/** A PNG of one grey. Another `shade` gives other bytes. */
export function png(shade: number, width = 40, height = 30) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const row = Buffer.alloc(width + 1, shade).fill(0, 0, 1);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.concat(Array.from({ length: height }, () => row)))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

export const svg = (inside = '<circle cx="20" cy="15" r="12"/>', attributes = 'viewBox="0 0 40 30"') =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${inside}</svg>`);

const bytesOf = (base64: string) => Buffer.from(base64, 'base64');

/** A green rectangle of 6 by 4 pixels. */
export const GREEN = {
  jpg: bytesOf(
    '/9j/2wBDAFA3PEY8MlBGQUZaVVBfeMiCeG5uePWvuZHI////////////////////////////////////////////////////2wBDAVVaWnhpeOuCguv/////////////////////////////////////////////////////////////////////////wAARCAAEAAYDASIAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAP/xAAUEAEAAAAAAAAAAAAAAAAAAAAA/8QAFQEBAQAAAAAAAAAAAAAAAAAAAAP/xAAUEQEAAAAAAAAAAAAAAAAAAAAA/9oADAMBAAIRAxEAPwCQAm//2Q==',
  ),
  webp: bytesOf('UklGRjIAAABXRUJQVlA4ICYAAABwAQCdASoGAAQAAUAmJaACdAFAAAD+82Tp3/87B/96P/THqIAAAA=='),
  avif: bytesOf(
    'AAAAHGZ0eXBhdmlmAAAAAG1pZjFhdmlmbWlhZgAAANZtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAACJpbG9jAAAAAERAAAEAAQAAAAAA+gABAAAAAAAAACIAAAAjaWluZgAAAAAAAQAAABVpbmZlAgAAAAABAABhdjAxAAAAAA5waXRtAAAAAAABAAAAVmlwcnAAAAA4aXBjbwAAAAxhdjFDgSACAAAAABRpc3BlAAAAAAAAAAYAAAAEAAAAEHBpeGkAAAAAAwgICAAAABZpcG1hAAAAAAAAAAEAAQOBAgMAAAAqbWRhdBIACgg4CG7SAhoNIDIUGUJjBMAANAAAkEDJHGFLjCsrxBY=',
  ),
  gif: bytesOf('R0lGODlhBgAEAIAAAExpcQtrTyH5BAUAAAAALAAAAAAGAAQAAAIEjI+pVwA7'),
  tiff: bytesOf(
    'SUkqAFAAAAALa08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08La08PAAABAwABAAAABgAAAAEBAwABAAAABAAAAAIBAwADAAAAGgEAAAMBAwABAAAAAQAAAAYBAwABAAAAAgAAABEBBAABAAAACAAAABIBAwABAAAAAQAAABUBAwABAAAAAwAAABYBAwABAAAAAAEAABcBBAABAAAASAAAABoBBQABAAAACgEAABsBBQABAAAAEgEAABwBAwABAAAAAQAAACgBAwABAAAAAgAAAFMBAwADAAAAIAEAAAAAAAAzM8sAAAAIADMzywAAAAgACAAIAAgAAQABAAEA',
  ),
};

/** The JPEG with an Exif orientation of 6, as a phone that is held upright writes it. */
export const SIDEWAYS = Buffer.concat([
  GREEN.jpg.subarray(0, 2),
  Buffer.from(
    'ffe10022457869660000' + '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000',
    'hex',
  ),
  GREEN.jpg.subarray(2),
]);

export const pathOf = (bytes: Uint8Array, format = 'png') => `${PICTURES_PATH}${digestOf(bytes)}.${format}`;

/** A form whose one question has these pictures. */
export const pictured = (...images: string[]) => `name: Pets
fields:
  - key: pet
    type: select
    label: Pet
    options:
${images.map((image, index) => `      - { value: pet${index + 1}, image: ${image} }\n`).join('')}`;

export async function bytesAt(url: string) {
  const response = await fetch(url);
  return response.ok ? Buffer.from(await response.arrayBuffer()) : response.status;
}

/** As the builder posts a file. `editor` is the source editor's path. */
export function upload(visitor: Visitor, editor: string, name: string, bytes: Uint8Array, kind = 'picture') {
  const body = new FormData();
  body.set('person', visitor.id);
  body.set('kind', kind);
  body.set('file', new File([new Uint8Array(bytes)], name));
  return visitor.fetch(`${editor}/files`, { method: 'POST', body, headers: { Accept: 'application/json' } });
}
