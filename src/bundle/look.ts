/** The stylesheet of one form's own look. It follows the theme, and reaches only the forms that have this look. */
import { fileURLToPath } from 'node:url';
import type { Look } from '../engine/look.ts';
import { shadesOf, type Shades } from '../look/accent.ts';
import { themeOf, type Palette } from '../look/themes.ts';
import { coloursClass } from '../render/look.ts';
import { bundleStyles } from './styles.ts';

/** What the theme fills with the accent. */
const FILLED = ':is(.aw-actions>:first-child,.aw-scale label:has(:checked))';

/** All that the sheet depends on. */
export interface LookNeeds extends Pick<Look, 'theme' | 'accent'> {
  hasPictures: boolean;
}

export function lookNeedsOf<T>({ theme, accent, logo, cover }: Look<T>): LookNeeds | undefined {
  const hasPictures = !!(logo ?? cover);
  return (theme ?? accent) || hasPictures ? { theme, accent, hasPictures } : undefined;
}

function colourRules(needs: LookNeeds): string {
  const name = coloursClass(needs);
  if (!name) return '';
  const theme = themeOf(needs.theme);
  const names = needs.theme ? (Object.keys(theme.light) as (keyof Palette)[]) : [];
  const values = new Map(names.map((each) => [each, `light-dark(${theme.light[each]},${theme.dark[each]})`]));
  let fills = '';
  if (needs.accent) {
    const [light, dark] = [shadesOf(needs.accent, theme, 'light'), shadesOf(needs.accent, theme, 'dark')];
    const both = (shade: keyof Shades): string => `light-dark(${light[shade]},${dark[shade]})`;
    values.set('accent', both('ink'));
    // The outline is in the darker shade, so the shape shows however pale its fill.
    if (light.fill !== light.ink)
      fills = `.aw.${name} ${FILLED}{background:${both('fill')};color:${both('onFill')};border-color:var(--_accent)}`;
  }
  const properties = [...values].map(([each, value]) => `--aw-${each}:${value}`).join(';');
  // Askwell's own document holds one form, and takes its colours too.
  return `@layer utilities.askwell{.aw-document,.aw.${name}{${properties}}${fills}}`;
}

export async function lookStyles(needs: LookNeeds): Promise<string> {
  const parts = [needs.hasPictures && 'pictures', needs.theme].filter((part) => !!part);
  const files = parts.map((part) =>
    fileURLToPath(new URL(`../render/styles/looks/${part}.css`, import.meta.url)),
  );
  return (files.length > 0 ? await bundleStyles(files) : '') + colourRules(needs);
}
