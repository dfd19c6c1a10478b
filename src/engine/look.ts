import type { Picture } from './referred.ts';

export type ThemeName = 'plain' | 'paper' | 'soft' | 'bold' | 'night';

export interface DescribedPicture<T> {
  image: Picture;
  /** Without it, a screen reader passes over the picture. */
  alt?: T;
}

/** How a form's pages look. None of it bears on an answer. */
export interface Look<T = string> {
  /** Absent for the standard one. */
  theme?: ThemeName;
  /** As `#rrggbb`. */
  accent?: string;
  logo?: DescribedPicture<T>;
  cover?: DescribedPicture<T>;
}
