import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { passingShade, shadesOf, solidColour, tintOf } from '../../src/look/accent.ts';
import { SCHEMES, THEMES } from '../../src/look/themes.ts';

/** WCAG 2's formula, so that the test does not lean on the library that it checks. */
function ratio(...pair: [string, string]) {
  const [low, high] = pair
    .map((colour) => {
      const [r, g, b] = colour.match(/\w\w/g)!.map((hex) => {
        const part = parseInt(hex, 16) / 255;
        return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
      });
      return 0.2126 * r! + 0.7152 * g! + 0.0722 * b! + 0.05;
    })
    .sort((a, b) => a - b);
  return high! / low!;
}

const palettes = Object.entries(THEMES).flatMap(([name, theme]) =>
  SCHEMES.map((scheme) => [name, scheme, theme] as const),
);
const anyColour = fc.integer({ min: 0, max: 0xffffff }).map((rgb) => `#${rgb.toString(16).padStart(6, '0')}`);
const extremes = ['#000000', '#ffffff', '#ffff00', '#0000ff', '#777777'].map((each): [string] => [each]);

test.each(palettes)('the theme %s can be read in %s', (_, scheme, theme) => {
  const { surface, border, ...inks } = theme[scheme];
  for (const ink of Object.values(inks)) {
    expect(ratio(ink, surface), ink).toBeGreaterThanOrEqual(4.5);
    expect(ratio(ink, tintOf(inks.accent, surface)), ink).toBeGreaterThanOrEqual(4.5);
  }
  expect(ratio(border, surface)).toBeGreaterThanOrEqual(3);
});

test.each(palettes)('any accent leaves the theme %s readable in %s', (_, scheme, theme) => {
  const { surface, text, muted, error } = theme[scheme];
  const property = fc.property(anyColour, (accent) => {
    const { ink, fill, onFill } = shadesOf(accent, theme, scheme);
    for (const words of [ink, text, muted, error])
      for (const ground of [surface, tintOf(ink, surface)])
        expect(ratio(words, ground)).toBeGreaterThanOrEqual(4.5);
    expect(ratio(fill, onFill)).toBeGreaterThanOrEqual(4.5);
  });
  fc.assert(property, { seed: 16, numRuns: 150, examples: extremes });
});

test('the colour that is offered passes, and is then shown unchanged', () => {
  const property = fc.property(anyColour, fc.constantFrom(THEMES.standard, THEMES.night), (accent, theme) => {
    const scheme = theme.isAlwaysDark ? 'dark' : 'light';
    const offered = passingShade(accent, theme);
    expect(offered !== undefined).toBe(ratio(accent, theme[scheme].surface) < 3);
    if (!offered) return;
    expect(passingShade(offered, theme)).toBeUndefined();
    expect(shadesOf(offered, theme, scheme)).toMatchObject({ ink: offered, fill: offered });
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
});

test('the standard palette is the one in the stylesheet', () => {
  const css = readFileSync(new URL('../../src/render/styles/theme.css', import.meta.url), 'utf8');
  const { light, dark } = THEMES.standard;
  for (const name of Object.keys(light) as (keyof typeof light)[]) {
    const written = new RegExp(`--aw-${name}, (.*)\\);`).exec(css)![1]!.match(/#\w+/g)!.map(solidColour);
    expect([written[0], written.at(-1)], name).toEqual([light[name], dark[name]]);
  }
});
