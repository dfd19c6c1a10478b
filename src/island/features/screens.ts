import type { Page } from '../../engine/form.ts';
import { screensOf } from '../../engine/screens.ts';
import { readControls } from '../controls.ts';
import type { Feature } from '../live-form.ts';

/** Gives each question a page in the form's data, as the server has in its HTML. */
export const screens: Feature = (live) => {
  const { root, data, engine } = live;
  // Other features know a field by its object, so a shuffle moves the screens and makes no new ones.
  const known = new Map<string, Page>();
  live.toScreens = (pages) =>
    pages
      .flatMap((page) => screensOf(engine.types, page))
      .map((screen) => {
        if (!known.has(screen.key)) known.set(screen.key, screen);
        return known.get(screen.key)!;
      });
  data.unsplit = data.form.pages;
  data.form.pages = live.toScreens(data.unsplit);
  live.verdict = live.judge(readControls(root));
};
