import { isObject, unseen } from "#core";
import { type Fields, fieldsOf } from "#pricing";
import { mapValues, withMembers } from "../copies.ts";
import { isAgent, originOf } from "../read/agent.ts";
import type { Reach } from "./instance.ts";

export const unseenClassifier = (user: string): void =>
  unseen(`${user} asks a classifier`, "ask it before the run, or in a tool that has a price in `perTool`");

/** Private fields, native or compiled, are not found through `withMembers`. */
function hasPrivateFields(object: object): boolean {
  const above = Object.getPrototypeOf(object);
  return above && (/this\.#|(__private|PrivateField)Get/.test(String(above.constructor)) || hasPrivateFields(above));
}

/** A hook that is a field of a class is an arrow or is bound, and so never sees the members that we replace. */
const hasBoundHooks = (processor: Fields) =>
  processor.constructor !== Object && Object.keys(processor).some((key) => /^process(?!or)/.test(key));

/** Observational memory makes an agent for each call. */
function reachEngine(engine: Fields, reach: Reach): Fields {
  const runners = mapValues(
    { observer: fieldsOf(engine.observer), reflector: fieldsOf(engine.reflector) },
    (runner) => {
      const create = runner.createAgent as (...given: unknown[]) => unknown;
      return withMembers(runner, { createAgent: (...given: unknown[]) => reach(create.apply(runner, given)) });
    },
  );
  return withMembers(engine, runners);
}

/** Mastra's own processors keep their agent in a field. Any other that does is reached in the same way. */
export function reachProcessor(processor: Fields, reach: Reach): Fields {
  const { id, engine } = processor;
  if (id === "observational-memory" && isObject(engine)) {
    return withMembers(processor, { engine: reachEngine(fieldsOf(engine), reach) });
  }
  if (processor.classifierOrId) unseenClassifier(`the processor "${id}"`);
  const agents = Object.entries(processor).filter(([, value]) => isAgent(value) && !originOf(value));
  if (!agents.length) return processor;
  if (!hasPrivateFields(processor) && !hasBoundHooks(processor)) {
    return withMembers(processor, Object.fromEntries(agents.map(([key, agent]) => [key, reach(agent)])));
  }
  unseen(`the processor "${id}" has private fields or bound hooks, and an agent in \`${agents[0]?.[0]}\``, "wrap that");
  return processor;
}
