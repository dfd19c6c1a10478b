/** A draft's look has no file yet, and the Studio's pages allow no inline style. So its address says what it holds. */
import { lookStyles } from '../../bundle/look.ts';
import type { ThemeName } from '../../engine/look.ts';
import { solidColour } from '../../look/accent.ts';
import { THEMES } from '../../look/themes.ts';
import type { Visit } from '../route.ts';

export async function previewLook({ query: { theme = '', accent = '' } }: Visit): Promise<Response> {
  const isReady = theme !== 'standard' && Object.hasOwn(THEMES, theme);
  const css = await lookStyles({
    theme: isReady ? (theme as ThemeName) : undefined,
    accent: solidColour(accent),
    hasPictures: true,
  });
  return new Response(css, { headers: { 'Content-Type': 'text/css; charset=utf-8' } });
}
