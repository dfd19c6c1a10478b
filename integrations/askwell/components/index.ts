export { default as Survey } from './Survey.astro';
