import type { Session } from '../app/session/session';

type Method<Tool, Call extends keyof Tool> = Extract<Tool[Call], (...args: never[]) => unknown>;

export type ToolCaller<Tool> = <Call extends keyof Tool & string>(
  call: Call,
  ...args: Parameters<Method<Tool, Call>>
) => Promise<Awaited<ReturnType<Method<Tool, Call>>>>;

/** Calls the methods of a tool's half in the worker. */
export function toolCaller<Tool>(session: Session, name: string): ToolCaller<Tool> {
  return (call, ...args) => session.parts.client.call('tool', { name, call, args }) as never;
}
