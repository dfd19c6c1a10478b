import node from '@astrojs/node';
import askwell from 'askwell';
import { defineConfig } from 'astro/config';

export default defineConfig({
  srcDir: './src/site',
  adapter: node({ mode: 'standalone' }),
  integrations: [askwell()],
});
