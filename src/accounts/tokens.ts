export { workspaceOfToken } from '../store/accounts/tokens.ts';
