import { innerCalls, type Params } from "#ai-sdk";
import { enterTool, here, inner, liveBranches, type Place, warnOnce } from "#core";
import { type MastraModel, QUIET_END, withCalls } from "./model.ts";
import { changesOf, type Loop, type Step } from "./read/loop.ts";
import { runAround } from "./run.ts";

const LATE =
  "a scorer or a memory calls its model after its agent's run has ended. The budget pays for it, and an outcome may lack it";

/** The place for work that Mastra does not wait for. It counts even if the run or the tool around it has ended. */
export function placeOfLate(): Place {
  const { branches } = inner(here());
  if (runAround()?.isOver || liveBranches({ branches }).length < branches.length) warnOnce(LATE);
  return enterTool({ branches: branches.map((branch) => ({ ...branch, span: undefined })) });
}

/** The run's limits let a guardrail's or a judge's first call pass. If it `goesOn`, it is held to them like any agent. */
export function meterModel(given: MastraModel, place: Place, goesOn = false): Promise<MastraModel> {
  const limited = { branches: place.branches.map((branch) => ({ ...branch, reviews: false })) };
  return withCalls(given, (model) => {
    const calls = ({ prompt }: Params) =>
      innerCalls(goesOn || prompt.at(-1)?.role === "tool" ? limited : place, model, QUIET_END);
    return {
      doGenerate: (params) => calls(params).doGenerate(params),
      doStream: (params) => calls(params).doStream(params),
    };
  });
}

/** Meters a loop that nobody guards. `prepareStep` comes last, so it sees the model that any processor has chosen. */
export function meterLoop(loop: Loop): Loop {
  const place = runAround()?.isOver ? placeOfLate() : inner(here());
  const prepareStep = async (step: Step) => {
    const own = changesOf(await loop.options?.prepareStep?.(step));
    return { ...own, model: await meterModel(own.model ?? step.model, place, Boolean(step.stepNumber)) };
  };
  return liveBranches(place).length ? { ...loop, options: { ...loop.options, prepareStep } } : loop;
}
