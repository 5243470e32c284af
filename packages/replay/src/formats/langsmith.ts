import { type Fields, fieldsOf, itemsOf, nameOf } from "#pricing";
import { separated } from "./joined-calls.ts";
import { langChainCounts, readReply } from "./reply.ts";
import { readTool } from "./result.ts";
import { type CallFacts, joinCalls, type Kind, type Reader, type Span } from "./span.ts";
import { decoded, idOf, objectOf, timeOf } from "./values.ts";

const KINDS = new Map<unknown, Kind>([
  ["llm", "model"],
  ["embedding", "embedding"],
  ["tool", "tool"],
  [undefined, "part"],
]);

function readCall(run: Fields, extra: Fields): CallFacts | undefined {
  const [metadata, settings] = [fieldsOf(extra.metadata), fieldsOf(extra.invocation_params)];
  const ofServer = {
    input_tokens: run.prompt_tokens,
    output_tokens: run.completion_tokens,
    input_token_details: run.prompt_token_details,
    output_token_details: run.completion_token_details,
  };
  const reply = readReply(run.outputs);
  reply.asked &&= separated(reply.asked, run.inputs);
  return joinCalls(reply, {
    model: nameOf(metadata.ls_model_name ?? settings.model ?? settings.model_name ?? objectOf(run.inputs).model),
    provider: nameOf(metadata.ls_provider),
    prompt: run.inputs,
    counts: langChainCounts(fieldsOf(metadata.usage_metadata)) ?? langChainCounts(ofServer),
  });
}

/** The ids from the root down to the run, each after the time at which it began. */
const pathOf = (run: Fields): string[] =>
  nameOf(run.dotted_order)
    ?.split(".")
    .map((part) => part.slice(part.indexOf("Z") + 1)) ?? [];

/** An update that is sent by itself has its id in the URL, and in its body only as the end of its path. */
const idOfRun = (run: Fields) => idOf(run.id ?? run.run_id) ?? pathOf(run).at(-1);

function spanOf(run: Fields, id: string, parent: string | undefined): Span {
  const kind = KINDS.get(nameOf(run.run_type)?.toLowerCase()) ?? "group";
  const span: Span = { id, parent, kind, start: timeOf(run.start_time), name: nameOf(run.name) };
  if (kind === "group") return span;
  const extra = objectOf(run.extra);
  span.end = timeOf(run.end_time);
  span.error = nameOf(run.error) ?? (run.status === "error" ? "" : undefined);
  if (kind !== "tool") span.call = readCall(run, extra);
  if (kind === "tool" || kind === "part") {
    const outputs = decoded(run.outputs);
    const { output = outputs } = Object.keys(fieldsOf(outputs)).length === 1 ? fieldsOf(outputs) : {};
    span.tool = readTool(run.name, extra.tool_call_id, run.inputs, output);
  }
  return span;
}

/** A run with those nested in it, or the start or the end of one, as the SDK sends them. */
export const readLangSmith: Reader = (record, add) => {
  const isRun = "run_type" in record || "dotted_order" in record || ("trace_id" in record && "end_time" in record);
  if (!isRun || !idOfRun(record)) return false;
  const runs: [run: Fields, trace?: string, parent?: string][] = [[record]];
  for (const [run, outerTrace, outerId] of runs) {
    const id = idOfRun(run);
    if (!id) continue;
    const parent = idOf(run.parent_run_id) ?? outerId ?? pathOf(run).at(-2);
    const trace = idOf(run.trace_id) ?? outerTrace ?? pathOf(run)[0] ?? (parent ? undefined : id);
    if (!trace) return false;
    add(trace, spanOf(run, id, parent));
    for (const child of itemsOf(run.child_runs)) runs.push([child, trace, id]);
  }
  return true;
};
