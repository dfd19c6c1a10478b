/** Values as authors spell them, turned into what controls show, and back. */
import { parseMoment, type Moment } from '../../../syntax/readers/dates.ts';
import { bytesIn } from '../../../syntax/readers/sizes.ts';

/** What is not yet a tidy number is kept as typed, for the reader to take or to explain. */
export function numberOrText(typed: string): number | string | undefined {
  const text = typed.normalize('NFKC').trim();
  if (text === '') return undefined;
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : typed.trim();
}

export function momentIn(written: string): Moment | undefined {
  return parseMoment(written, () => null, '') ?? undefined;
}

/** Also as an answer may be typed: `9.05` or `9:05 pm`. */
export function timeIn(written: string): string | undefined {
  const [, hour, minute, half] = /^(\d\d?)[:.](\d\d)(?::00)?(?: ?([ap])\.?m\.?)?$/i.exec(written) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  return momentIn(`2000-01-01 ${hours}:${minute}`)?.time;
}

export function spellMoment({ date, time, offset = '' }: Moment): string {
  if (!time) return date;
  return offset ? `${date}T${time}${offset}` : `${date} ${time}`;
}

export interface Amount {
  amount: string;
  unit?: string;
}

export interface Measure {
  units: [unit: string, label: string][];
  usual: string;
  read: (written: string) => Amount;
  spell: (amount: string, unit: string) => string | number;
}

export const SIZE: Measure = {
  units: [
    ['kB', 'kB'],
    ['MB', 'MB'],
  ],
  usual: 'MB',
  read(written) {
    const [, amount, unit] = /^(.*?) *(kB|MB)$/.exec(written) ?? [];
    if (amount) return { amount, unit };
    const bytes = bytesIn(written);
    if (Number.isNaN(bytes)) return { amount: written };
    return bytes < 1e6
      ? { amount: String(bytes / 1e3), unit: 'kB' }
      : { amount: String(bytes / 1e6), unit: 'MB' };
  },
  spell: (amount, unit) => `${amount} ${unit}`,
};

export const DURATION: Measure = {
  units: [
    ['s', 'seconds'],
    ['m', 'minutes'],
    ['h', 'hours'],
    ['d', 'days'],
    ['w', 'weeks'],
  ],
  usual: 'h',
  read(written) {
    const [, amount, unit] = /^(.*?\d.*?) *([smhdw])[a-z]*$/i.exec(written) ?? [];
    return amount ? { amount, unit: unit!.toLowerCase() } : { amount: written };
  },
  spell: (amount, unit) => (amount === '0' ? 0 : amount + unit),
};

/** `pdf, *.PNG` and `[.pdf, .png]` give the same. */
export function fileTypesIn(written: string[]): string[] {
  const types = written.flatMap((each) => each.toLowerCase().split(/[\s,;]+/)).filter(Boolean);
  const isExtension = (type: string): boolean => !/\/|^(image|audio|video)s?$/.test(type);
  return [...new Set(types.map((type) => (isExtension(type) ? type.replace(/^(\*?\.)?/, '.') : type)))];
}
