import { testReleasedStore } from './store.ts';

await testReleasedStore('sqlite');
