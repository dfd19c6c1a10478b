import { testReleasedStore } from './store.ts';

await testReleasedStore('postgres');
