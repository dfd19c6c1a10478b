export { Checks } from './checks.tsx';
export { Condition, LogicSummary } from './condition.tsx';
export { Endings } from './endings.tsx';
export { ExpressionEditor } from './expression-box.tsx';
export { InsertAnswer } from './insert-answer.tsx';
