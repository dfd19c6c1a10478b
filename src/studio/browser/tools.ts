import { nativeHost } from '../../island/webmcp-host.ts';
import { registerStudioTools } from './tools-register.ts';

const host = nativeHost();
const { workspace, role } = document.body.dataset;

if (host && workspace) void registerStudioTools(host, workspace, role === 'owner');
