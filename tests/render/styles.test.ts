import { expect, test } from 'vitest';
import { buildAssets } from '../../src/bundle/assets.ts';
import { define } from '../parity/app.ts';

test.each([
  ['type: scale, min: 1, max: 7', false],
  ['type: scale, min: 1, max: 8', true],
  ['type: scale, min: 1, max: 5, maxLabel: Best', true],
  ['type: satisfaction', true],
  ['type: nps', true],
])('only long scales and labelled ends bring their styles (%s)', async (keys, isStyled) => {
  const form = define('rate', `fields: [{ key: score, label: Score, ${keys} }]`);
  const { islands, styles } = await buildAssets([form], { agents: 'off' });
  const css = styles[islands.rate!.style]!;
  expect([css.includes('.aw-ends'), css.includes('--_point')]).toEqual([isStyled, isStyled]);
});
