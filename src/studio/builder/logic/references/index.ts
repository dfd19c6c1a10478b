export { planDelete, planMove, type Plan } from './breakage.ts';
export { duplicate, followOption, keyRefusal, renameField, renameOption } from './rename.ts';
