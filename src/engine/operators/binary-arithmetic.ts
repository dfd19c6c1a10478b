/** The arithmetic under which rows with no record were answered. Only by it can we tell what their people saw. */
import { isRecord, listOf } from '../input.ts';
import type { Engine } from '../verdict.ts';

function toFifteenDigits(value: number): number | undefined {
  return isFinite(value) ? Number(value.toPrecision(15)) : undefined;
}

export const BINARY_ARITHMETIC: Engine['operators'] = {
  add: ([a, b]) => toFifteenDigits(Number(a) + Number(b)),
  subtract: ([a, b]) => toFifteenDigits(Number(a) - Number(b)),
  multiply: ([a, b]) => toFifteenDigits(Number(a) * Number(b)),
  divide: ([a, b]) => toFifteenDigits(Number(a) / Number(b)),
  sum: (args) =>
    toFifteenDigits(
      args
        .flatMap((value) => (isRecord(value) ? Object.values(value) : listOf(value)))
        .reduce((total: number, value) => total + Number(value), 0),
    ),
};
