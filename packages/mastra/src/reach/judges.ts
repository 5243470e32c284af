import type { Agent } from "@mastra/core/agent";
import type { MastraScorer } from "@mastra/core/evals";
import { type MastraModelConfig, resolveModelConfig } from "@mastra/core/llm";
import type { Mastra } from "@mastra/core/mastra";
import type { RequestContext } from "@mastra/core/request-context";
import { unseen } from "#core";
import { type Fields, fieldsOf } from "#pricing";
import { mapValues } from "../copies.ts";
import { meterModel, placeOfLate } from "../meter.ts";
import { clients } from "../model.ts";
import type { Loop } from "../read/loop.ts";
import type { Reach } from "./instance.ts";

// A judge's agent is made out of our sight, of a model that we can choose.

type Asked = { requestContext: RequestContext; mastra?: Mastra };

async function meterJudge(given: unknown, asked: Asked): Promise<unknown> {
  const client = typeof given === "function" ? await given(asked) : given;
  const model = await resolveModelConfig(client as MastraModelConfig, asked.requestContext, asked.mastra);
  if (model !== client) clients().set(model, client);
  if (model.specificationVersion !== "v1") return meterModel(model, placeOfLate());
  unseen(`the judge "${model.modelId}" is a model of AI SDK 4`, "use a later one");
  return model;
}

export function reachScorer(scorer: MastraScorer, mastra: Mastra | undefined, reach: Reach): MastraScorer {
  const withJudge = (owner: Fields): Fields => {
    if (!owner.judge) return owner;
    const judge = mapValues(fieldsOf(owner.judge), (value, key) => {
      if (key === "model") return value && ((asked: Asked) => meterJudge(value, asked));
      return key.endsWith("Processors") && Array.isArray(value) ? value.map((one) => reach(one)) : value;
    });
    return { ...owner, judge };
  };
  const { config, steps, originalPromptObjects, source } = fieldsOf(scorer);
  const prompts = [...(originalPromptObjects as Map<string, Fields>)];
  if (!prompts.length) return scorer;
  const judged = new Map(prompts.map(([name, prompt]) => [name, withJudge(prompt)]));
  const copy = Reflect.construct(scorer.constructor, [withJudge(fieldsOf(config)), steps, judged, mastra]);
  return Object.assign(copy, { source });
}

/** The `scorers` of an agent or a step. */
export const reachScorers = (scorers: unknown, mastra: Mastra | undefined, reach: Reach): Fields =>
  mapValues(fieldsOf(scorers), (entry) => ({ ...fieldsOf(entry), scorer: reach(fieldsOf(entry).scorer, mastra) }));

export function reachGoal({ goal, threadId = "" }: Loop, agent: Agent, reach: Reach): Loop["goal"] {
  if (!goal) return goal;
  const [{ judge, scorer }, mastra] = [goal, agent.getMastraInstance()];
  return {
    ...goal,
    scorer: reach(typeof scorer === "string" ? mastra?.getScorerById(scorer) : scorer, mastra),
    async judge(asked: Asked) {
      // As in Mastra, the judge that an objective names overrules a name, and not a model.
      const named = (await agent.getObjective({ threadId }))?.judgeModelId;
      const own = typeof judge === "function" ? await judge(asked) : judge;
      const model = typeof judge === "string" ? (named ?? own) : (own ?? named);
      return model && meterJudge(model, asked);
    },
  };
}
