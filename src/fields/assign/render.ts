import { h } from 'hastscript';
import type { FieldRenderer } from '../../markup/question.ts';

/** It has no control, so no post, draft or tool can hold a value for it. */
export const assign: FieldRenderer<'assign'> = () => h('div');
