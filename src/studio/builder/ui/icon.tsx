import type { VNode } from 'preact';

const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${radius * 2} 0a${radius} ${radius} 0 1 0 ${-radius * 2} 0`;
const dots = (...points: [x: number, y: number][]): string =>
  points.map(([x, y]) => circle(x, y, 0.6)).join('');
const RING = circle(12, 12, 9);

/** Strokes on a grid of 24. */
const ICONS: Record<string, string> = {
  plus: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 13l4.5 4.5L19 7',
  up: 'M12 19V5M6 11l6-6 6 6',
  down: 'M12 5v14M6 13l6 6 6-6',
  right: 'M5 12h14M13 6l6 6-6 6',
  chevron: 'M7 10l5 5 5-5',
  grip: dots([9, 6], [15, 6], [9, 12], [15, 12], [9, 18], [15, 18]),
  more: dots([5, 12], [12, 12], [19, 12]),
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  undo: 'M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10',
  redo: 'M16 5l4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H14',
  eye: `M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5S5 16.5 2.5 12z${circle(12, 12, 2.5)}`,
  code: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14',
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${circle(14.5, 7, 2.5)}${circle(9.5, 17, 2.5)}`,
  search: `${circle(10.5, 10.5, 6)}M15 15l5 5`,
  warning: `M12 4l9 16H3zM12 10v4M12 17v.1`,
  error: `${RING}M12 7.5V13M12 16.5v.1`,
  branch: 'M6 4v16M6 8c0 5 4 6 13 6M15 10l4 4-4 4',
  page: 'M6 3h8l5 5v13H6zM14 3v5h5',
  list: `M9 6h11M9 12h11M9 18h11${dots([4.5, 6], [4.5, 12], [4.5, 18])}`,
  picture: `M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17${circle(15.5, 9, 0.9)}`,
  phone: 'M7 3h10v18H7zM11 18h2',
  desktop: 'M3 5h18v11H3zM9 20h6M12 16v4',
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  people:
    'M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 19c0-6.5 12-6.5 12 0M16 5.2a3 3 0 0 1 0 5.6M18 14.5c2 .8 3 2.3 3 4.5',
  shuffle: 'M3 7h3c5 0 6 10 11 10h4M3 17h3c5 0 6-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3',
  flag: 'M5 21V4h13l-3 4.5 3 4.5H5',
};

/** Takes the name of an icon, or strokes of its own on the same grid. */
export function Icon({ name }: { name: string }): VNode {
  return (
    <svg class="b-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={Object.hasOwn(ICONS, name) ? ICONS[name] : name} />
    </svg>
  );
}
