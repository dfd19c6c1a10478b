/** From an author's one colour to the shades that a form shows. Ratios are those of WCAG 2. */
import { clampChroma, formatHex, interpolate, oklch, parse, wcagContrast } from 'culori';
import { schemesOf, type Scheme, type Theme } from './themes.ts';

export const TEXT_CONTRAST = 4.5;
/** For the edge of a control, and other shapes. */
export const SHAPE_CONTRAST = 3;
/** On a dark page, a shade that only just passes looks muddy. */
const DARK_CONTRAST = 7;
/** How much of the accent the theme's `--_tint` has. */
const TINT = 0.08;
const LIGHTNESS_STEP = 0.005;

export interface Shades {
  /** Links, marks and the focus ring. It can be read on the surface and on its own tint. */
  ink: string;
  /** The main button and a scale's chosen point, and the words on them. */
  fill: string;
  onFill: string;
}

/** As `#rrggbb`. Nothing for what is no CSS colour, or lets the page show through. */
export function solidColour(written: string): string | undefined {
  const colour = parse(written.toLowerCase());
  return colour && (colour.alpha ?? 1) === 1 ? formatHex(colour) : undefined;
}

export function contrast(one: string, other: string): number {
  return wcagContrast(one, other);
}

/** Rounded down, so that a ratio which fails never reads as one which passes. */
export function ratioInWords(ratio: number): string {
  return `${Math.floor(ratio * 10) / 10}:1`;
}

export function tintOf(ink: string, surface: string): string {
  return formatHex(interpolate([surface, ink])(TINT));
}

/** The nearest colour of the same hue that stands out this much. Black and white always do. */
function shadeWith(ratio: number, accent: string, surface: string, scheme: Scheme): string {
  const colour = oklch(accent)!;
  const step = scheme === 'light' ? -LIGHTNESS_STEP : LIGHTNESS_STEP;
  for (let l = colour.l + step; l > 0 && l < 1; l += step) {
    const shade = formatHex(clampChroma({ ...colour, l }, 'oklch'));
    if (contrast(shade, tintOf(shade, surface)) >= ratio) return shade;
  }
  return scheme === 'light' ? '#000000' : '#ffffff';
}

export function shadesOf(accent: string, theme: Theme, scheme: Scheme): Shades {
  const { surface } = theme[scheme];
  const isReadable = contrast(accent, tintOf(accent, surface)) >= TEXT_CONTRAST;
  if (isReadable) return { ink: accent, fill: accent, onFill: surface };
  const ink = shadeWith(scheme === 'light' ? TEXT_CONTRAST : DARK_CONTRAST, accent, surface, scheme);
  if (scheme === 'dark') return { ink, fill: ink, onFill: surface };
  // The button keeps the author's own colour, since its words can change instead.
  return { ink, fill: accent, onFill: contrast(accent, '#ffffff') >= TEXT_CONTRAST ? '#ffffff' : '#000000' };
}

/**
 * For an accent that cannot be made out on the theme's usual page, the nearest one that can. The other scheme always
 * gets a shade of its own, as no colour can be read on both.
 */
export function passingShade(accent: string, theme: Theme): string | undefined {
  const scheme = schemesOf(theme)[0]!;
  return contrast(accent, theme[scheme].surface) < SHAPE_CONTRAST
    ? shadesOf(accent, theme, scheme).ink
    : undefined;
}
