import { failure, type FormTool } from './tool.ts';

/** What a tool reads or writes depends on the condition, so it waits for the start. The list of questions does not. */
export function afterStart(tool: FormTool): FormTool {
  if (tool.name === 'describe_form') return tool;
  return {
    ...tool,
    async run(live, args, call) {
      if ((await live.start?.ready()) !== false) return tool.run(live, args, call);
      return failure('The form could not be started, as the page says. Call again shortly.');
    },
  };
}
