import { defineCommand } from 'citty';
import { placeRulesOf } from '../engine/claims.ts';
import { createLog } from '../errors/log.ts';
import { counted } from '../i18n/counted.ts';
import { removeSamples } from '../samples/remove.ts';
import { seedSamples } from '../samples/seed.ts';
import { openFiles } from '../store/files/location.ts';
import { FORM_ARGS } from './form-args.ts';
import { withForm, type FormContext } from './with-form.ts';

const MOST = 10_000_000;

export default defineCommand({
  meta: { name: 'seed', description: 'Fill a form with sample submissions, or remove them' },
  args: {
    ...FORM_ARGS,
    count: { type: 'string', default: '100', description: 'How many to add' },
    seed: { type: 'string', default: '1', description: 'Any text; the same one gives the same answers' },
    force: { type: 'boolean', description: 'Let samples take places under the form’s limit' },
    remove: { type: 'boolean', description: 'Remove the form’s samples, and nothing else' },
  },
  async run({ args }) {
    const count = parseCount(args.count);
    await withForm(args, async (context) => {
      const { form, formId, types, store, settings } = context;
      const { handle } = form;
      const services = { store, files: openFiles(settings), log: createLog() };
      if (args.remove) {
        console.log(`Removed ${samples(await removeSamples(services, formId))} from ${handle}.`);
        return;
      }
      await checkLimit(context, count, args.force);
      let done = 0;
      for await (done of seedSamples(services, formId, form, { count, seed: args.seed, types })) {
        if (process.stderr.isTTY) process.stderr.write(done < count ? `\r${samples(done)}` : '\r\x1b[K');
      }
      if (done < count) console.error(`The form has places or unique answers for only ${samples(done)}.`);
      const named = args.workspace ? `${handle} --workspace ${form.workspace}` : handle;
      console.log(`Added ${samples(done)} to ${handle}. To remove them: npx askwell seed ${named} --remove`);
    });
  },
});

function samples(count: number): string {
  return counted(count, 'sample submission');
}

function parseCount(text: string): number {
  const count = /^(\d+|\d{1,3}([,_]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, '')) : 0;
  if (count >= 1 && count <= MOST) return count;
  throw new Error(`--count must be a whole number from 1 to ${MOST.toLocaleString('en')}, not "${text}".`);
}

async function checkLimit({ store, form, formId }: FormContext, count: number, force = false): Promise<void> {
  const places = await store.placesOf(formId);
  const { limit = form.limit, taken = 0 } = places.limit ?? {};
  if (limit === undefined) {
    if (places.options.length + places.quotas.length > 0 || placeRulesOf(form)?.limits.length)
      console.error('Samples take places and count toward quotas until they are removed.');
    return;
  }
  const left = Math.max(0, limit - taken - count);
  const effect = `The form has a limit of ${limit}, and samples take places until they are removed: these leave ${form.seats ? 'about ' : ''}${left} for real answers.`;
  if (!force) throw new Error(`${effect} Nothing was added. To go ahead, add --force.`);
  console.error(effect);
}
