import { enterTool, here, refuseCapsOn, refuseOtherNames, within } from "#core";
import { copyWith, mapValues } from "./copies.ts";
import { isBadInput } from "./read/turns.ts";
import { type MastraRun, runAround } from "./run.ts";

type Suspend = (...given: unknown[]) => unknown;

/** Mastra's own tools get the second form, and those that it has converted the first. */
interface Context {
  abortSignal?: AbortSignal | undefined;
  suspend?: Suspend;
  agent?: { suspend?: Suspend };
}

export type Tools = Record<string, { id?: string; execute?: (input: unknown, context: Context) => unknown }>;

const ours = new WeakSet<object>();
/** The name of the tool that each branch was made for. */
const toolsAt = new WeakMap<object, string>();

async function runTool(run: MastraRun, name: string, context: Context, work: (context: Context) => unknown) {
  const permit = await run.driver.beforeTool(name, context.abortSignal);
  const place = enterTool(run.driver.place("inner"));
  toolsAt.set(place.branches.at(-1) ?? place, name);
  let hasRun = true;
  // A tool that suspends is called again, and paid for then.
  const notingSuspend = <T extends { suspend?: Suspend }>(owner: T): T => {
    const suspend: Suspend = (...given) => {
      hasRun = false;
      return owner.suspend?.(...given);
    };
    return { ...owner, ...(owner.suspend && { suspend }) };
  };
  try {
    const { agent } = context;
    const signalled = {
      ...notingSuspend(context),
      ...(agent && { agent: notingSuspend(agent) }),
      abortSignal: permit?.signal,
    };
    const running = within(place, async () => work(permit ? signalled : context));
    const result = await (permit?.race(running) ?? running);
    hasRun &&= !isBadInput(result);
    place.close();
    return result;
  } catch (error) {
    run.hasToolThrown = true;
    throw error;
  } finally {
    await permit?.end(hasRun);
  }
}

/** The model calls a tool by its key, in which Mastra has replaced odd characters, or before which it has put a prefix. */
function keyOf(name: string, tools: Tools): string | undefined {
  if (Object.hasOwn(tools, name)) return undefined;
  const keys = [name, `_${name}`, `agent-${name}`, `workflow-${name}`].map((key) =>
    key.replace(/[^\w-]/g, "_").slice(0, 63),
  );
  return Object.keys(tools).find((key) => tools[key]?.id === name || keys.includes(key));
}

/** The same tools, each running inside the run that calls it. */
export function wrapTools(tools: Tools, run: MastraRun): Tools {
  refuseCapsOn(run.driver.policy, (name) => Object.hasOwn(tools, name) && !tools[name]?.execute);
  refuseOtherNames(run.driver.policy, (name) => keyOf(name, tools));
  return mapValues(tools, (tool, name) => {
    if (!tool?.execute || ours.has(tool.execute)) return tool;
    const execute = (input: unknown, context: Context = {}) => {
      const work = (given: Context) => tool.execute?.(input, given);
      // Mastra keeps a processor's tools over a pause.
      const around = runAround();
      const now = around && around.runId === run.runId ? around : run;
      // A processor may have put a tool of its own around this one.
      const isInside = toolsAt.get(here()?.branches.at(-1) ?? run) === name;
      return isInside ? work(context) : runTool(now, name, context, work);
    };
    ours.add(execute);
    return copyWith(tool, { execute });
  });
}
