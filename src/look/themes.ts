/** The ready themes. Their colours are here, where contrast can be worked out; their shapes are in `render/styles/looks/`. */
import type { ThemeName } from '../engine/look.ts';

export type Scheme = 'light' | 'dark';

export const SCHEMES: Scheme[] = ['light', 'dark'];

/** Each is the value of the custom property `--aw-<name>`. */
export type Palette = Record<'accent' | 'text' | 'muted' | 'surface' | 'border' | 'error', string>;

export interface Theme extends Record<Scheme, Palette> {
  label: string;
  description: string;
  /** It is dark on every screen. Its light palette is for paper. */
  isAlwaysDark?: true;
}

/** As `render/styles/theme.css` has them. */
const STANDARD: Theme = {
  label: 'Standard',
  description: 'A card on a wash of the accent',
  light: {
    accent: '#3b48c8',
    text: '#191b24',
    muted: '#565b6c',
    surface: '#ffffff',
    border: '#838899',
    error: '#b4232c',
  },
  dark: {
    accent: '#a5b0ff',
    text: '#eceef5',
    muted: '#a9aec0',
    surface: '#191b24',
    border: '#838899',
    error: '#ff9a9a',
  },
};

export const THEMES: Record<ThemeName | 'standard', Theme> = {
  standard: STANDARD,
  plain: {
    label: 'Plain',
    description: 'Black on white, like a document',
    light: {
      accent: '#111111',
      text: '#111111',
      muted: '#5c5c5c',
      surface: '#ffffff',
      border: '#8c8c8c',
      error: '#b4232c',
    },
    dark: {
      accent: '#f5f5f5',
      text: '#f5f5f5',
      muted: '#ababab',
      surface: '#141414',
      border: '#7a7a7a',
      error: '#ff9a9a',
    },
  },
  paper: {
    label: 'Paper',
    description: 'Serif type and ruled lines on cream',
    light: {
      accent: '#8f3418',
      text: '#2b2118',
      muted: '#64564a',
      surface: '#fdf9f0',
      border: '#8f8070',
      error: '#ab1a35',
    },
    dark: {
      accent: '#f0b183',
      text: '#f2e9da',
      muted: '#bfb2a0',
      surface: '#241f19',
      border: '#8f8070',
      error: '#ff9aa8',
    },
  },
  soft: {
    label: 'Soft',
    description: 'Round shapes and gentle colour',
    light: {
      accent: '#0a7060',
      text: '#16302b',
      muted: '#48625d',
      surface: '#ffffff',
      border: '#708c86',
      error: '#b4232c',
    },
    dark: {
      accent: '#7fdec8',
      text: '#e6f4f0',
      muted: '#a3bdb7',
      surface: '#152220',
      border: '#708c86',
      error: '#ff9a9a',
    },
  },
  bold: {
    label: 'Bold',
    description: 'Heavy type and hard edges',
    light: {
      accent: '#5b21d6',
      text: '#0d0d0d',
      muted: '#474747',
      surface: '#ffffff',
      border: '#0d0d0d',
      error: '#b80f28',
    },
    dark: {
      accent: '#ffdd4a',
      text: '#ffffff',
      muted: '#c7c7c7',
      surface: '#161616',
      border: '#f0f0f0',
      error: '#ff9a9a',
    },
  },
  night: {
    label: 'Night',
    description: 'Always dark, with a glow',
    isAlwaysDark: true,
    light: STANDARD.light,
    dark: {
      accent: '#6fd6ff',
      text: '#edf2ff',
      muted: '#a5b1d1',
      surface: '#0d1430',
      border: '#6674a3',
      error: '#ff9fb0',
    },
  },
};

export function themeOf(name: ThemeName | undefined): Theme {
  return THEMES[name ?? 'standard'];
}

/** Those that a visitor may meet on a screen, with the usual one first. */
export function schemesOf({ isAlwaysDark }: Theme): Scheme[] {
  return isAlwaysDark ? ['dark'] : SCHEMES;
}
