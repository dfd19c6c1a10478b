import { changeStanding } from '../publishing/publish.ts';
import { formCommand } from './with-form.ts';
import { commandUser } from './with-publisher.ts';

export default formCommand(
  'close',
  'Stop taking answers to a form, until it is opened again',
  {},
  async ({ store, form, formId }) => {
    await changeStanding(store.db, formId, 'closed', commandUser());
    console.log(`${form.handle} is closed. To open it: npx askwell open ${form.handle}`);
  },
);
