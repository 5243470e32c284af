import type { Mastra } from "@mastra/core/mastra";
import type { Workflow } from "@mastra/core/workflows";
import { unseen } from "#core";
import { type Fields, fieldsOf } from "#pricing";
import { copyWith, mapValues } from "../copies.ts";
import { type Reach, reachExecute, withReachedMastra } from "./instance.ts";
import { reachScorers } from "./judges.ts";
import { unseenClassifier } from "./processors.ts";

/** The steps that `createStep` makes of Mastra's processors with an agent. Nothing leads from the step to it. */
const HIDES_AGENT =
  /^processor:(moderation|prompt-injection-detector|pii-detector|language-detector|system-prompt-scrubber|structured-output)$/;

/** A copy with the same id, engine and storage, whose steps are reached. */
export function reachWorkflow(workflow: Workflow, above: Mastra | undefined, reach: Reach): Workflow {
  // A nested workflow gets its instance only when it starts.
  const { id, mastra = above, options, engineType } = workflow;
  if (engineType !== "default") {
    if (/"(type|component)":"agent"/i.test(JSON.stringify(workflow.serializedStepGraph))) {
      unseen(`the workflow "${id}" has an agent that the ${engineType} engine runs`, "use the default engine");
    }
    return workflow;
  }

  function withScorers(owner: Fields): Fields {
    const { scorers } = owner;
    const later = async (given: unknown) =>
      reachScorers(typeof scorers === "function" ? await scorers(given) : scorers, mastra, reach);
    return scorers ? copyWith(owner, { scorers: later }) : owner;
  }

  function reachStep(step: Fields): Fields {
    if (step.component === "WORKFLOW") return reach(step, mastra);
    const name = `the step "${step.id}" of the workflow "${id}"`;
    if (HIDES_AGENT.test(String(step.id))) unseen(`${name} hides its agent`, "give the processor to the agent itself");
    return withScorers(reachExecute(step, mastra, reach));
  }

  function reachEntry(entry: Fields): Fields {
    const { type, agent, agentId, tool, toolId } = entry;
    if (type === "classifier") unseenClassifier(`the workflow "${id}"`);
    const reached = mapValues(entry, (value, key) => {
      if (key === "step") return (type === "step" ? reachStep : reachEntry)(fieldsOf(value));
      if (key === "options") return value && withScorers(fieldsOf(value));
      const one = (part: unknown) =>
        key === "steps" ? reachEntry(fieldsOf(part)) : withReachedMastra(part, entry, mastra, reach);
      return Array.isArray(value) ? value.map(one) : one(value);
    });
    if (type === "agent") reached.agent = reach(agent ?? mastra?.getAgentById(String(agentId)));
    if (type === "tool") reached.tool = reachExecute(fieldsOf(tool ?? mastra?.getTool(String(toolId))), mastra, reach);
    return reached;
  }

  const copy = Reflect.construct(workflow.constructor, [{ ...workflow, mastra: workflow.mastra, options }]);
  return Object.assign(copy, workflow, { stepFlow: workflow.stepGraph.map((entry) => reachEntry(entry)) }).commit();
}
