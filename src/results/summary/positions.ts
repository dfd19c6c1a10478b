/** Where the answers to a location lie. */
import type { Position } from '../../fields/location/position.ts';
import type { Extent, Spot } from './figures.ts';
import { increase, regrouped, type Tally } from './tally.ts';

const MOST_SPOTS = 200;
/** In degrees, about a metre. A power of two, so that each coarser square is exactly four finer ones. */
const FINEST = 2 ** -17;
/** More than there are squares round the globe, so that a row and a column make one number. */
const ROW = 2 ** 26;

function squareOf({ lat, lng }: Position, side: number): number {
  return Math.floor((lat + 90) / side) * ROW + Math.floor((lng + 180) / side);
}

function coarser(square: number): number {
  return Math.floor(square / ROW / 2) * ROW + Math.floor((square % ROW) / 2);
}

class Span {
  low = Infinity;
  high = -Infinity;

  add(value: number): void {
    this.low = Math.min(this.low, value);
    this.high = Math.max(this.high, value);
  }

  get isEmpty(): boolean {
    return this.low > this.high;
  }

  /** The middle of the part of a square's side that the span covers. */
  middleOf(start: number, side: number): number {
    return Number(((Math.max(start, this.low) + Math.min(start + side, this.high)) / 2).toFixed(6));
  }
}

/** Counts in the finest grid that has few enough squares in use, which the order of the answers cannot change. */
export function tallyPositions(): Tally {
  let squares = new Map<number, number>();
  let side = FINEST;
  const [latitudes, western, eastern] = [new Span(), new Span(), new Span()];

  /** The shorter way round: places on both sides of 180° are close together. */
  function longitudes(): Pick<Extent, 'west' | 'east'> {
    const direct = { west: Math.min(western.low, eastern.low), east: Math.max(western.high, eastern.high) };
    if (western.isEmpty || eastern.isEmpty) return direct;
    const isShorterAcross = western.high + 360 - eastern.low < direct.east - direct.west;
    return isShorterAcross ? { west: eastern.low, east: western.high } : direct;
  }

  function spotOf([square, count]: [number, number]): Spot {
    const west = (square % ROW) * side - 180;
    const lat = latitudes.middleOf(Math.floor(square / ROW) * side - 90, side);
    const isWestern = !western.isEmpty && west <= western.high;
    return { lat, lng: (isWestern ? western : eastern).middleOf(west, side), count };
  }

  return {
    add(answer, _field, times) {
      if (answer === undefined) return;
      const position = answer as Position;
      latitudes.add(position.lat);
      (position.lng < 0 ? western : eastern).add(position.lng);
      increase(squares, squareOf(position, side), times);
      while (squares.size > MOST_SPOTS) {
        squares = regrouped(squares, coarser);
        side *= 2;
      }
    },
    forGroup: tallyPositions,
    figures: () => ({
      kind: 'positions',
      ...(!latitudes.isEmpty && { extent: { south: latitudes.low, north: latitudes.high, ...longitudes() } }),
      spots: [...squares].sort(([a], [b]) => a - b).map(spotOf),
    }),
  };
}
