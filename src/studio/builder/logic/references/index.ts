export { planDelete, planMove, type Breakage, type Plan } from './breakage.ts';
export { duplicate, followOption, freshKey, keyRefusal, renameField, renameOption } from './rename.ts';
