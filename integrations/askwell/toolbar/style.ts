/** In the colours of Astro's toolbar. */
export const CSS = `
astro-dev-toolbar-window { direction: ltr; font-size: 14px; padding: 16px; max-height: min(560px, 100vh - 88px); }
/* At the side, so that the form stays in view while a call changes it. */
astro-dev-toolbar-window { left: auto; right: 0; transform: none; width: min(420px, 100%); }
h1 { margin: 0; font-size: 18px; }
p { margin: 8px 0; line-height: 1.4; }
.tools { overflow-y: auto; overscroll-behavior: contain; color-scheme: dark; }
.tool { border-top: 1px solid #343841; padding: 0 4px; }
.tool[open] { padding-bottom: 12px; }
summary { cursor: pointer; padding: 8px 0; overflow-wrap: anywhere; }
code { color: #fff; font-weight: 600; margin-right: 8px; }
code, pre, textarea { font-family: ui-monospace, monospace; font-size: 13px; }
small { display: inline-block; margin: 2px 4px 2px 0; padding: 0 6px; border: 1px solid #545864; border-radius: 8px; font-size: 11px; }
pre, textarea { box-sizing: border-box; width: 100%; margin: 4px 0; padding: 8px; border: 1px solid #545864; border-radius: 6px; background: #0d0e12; color: #e8e9ed; }
pre { max-height: 240px; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; }
pre:empty { display: none; }
textarea { display: block; resize: vertical; }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; margin: 8px 0; }
button { padding: 8px 16px; border: 1px solid #545864; border-radius: 6px; background: #24262d; color: #fff; font: inherit; cursor: pointer; }
.call { background: #6b21d8; border-color: #6b21d8; }
`;
