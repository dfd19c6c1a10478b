export { planDelete, planMove, type Breakage, type Plan } from './breakage.ts';
export { duplicate, followOption, keyRefusal, renameField, renameOption } from './rename.ts';
