import { define, type StopCondition } from "./condition.ts";
import type { Form } from "./form.ts";
import { MAX_REPLY_DEPTH } from "./json-in-prose.ts";
import { type Candidate, jsonInReply } from "./json-in-reply.ts";
import type { Reply } from "./reply.ts";
import { compileSchema, type Fit, isStandard, type Misfit, type Schema } from "./schema.ts";

const MAX_ERRORS = 10;
const MAX_ERROR_LENGTH = 300;

function tooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= MAX_REPLY_DEPTH || Object.values(value).some((inner) => tooDeep(inner, depth + 1));
}

const misfit = (error: string): Misfit => ({ rightType: true, errors: () => [error] });

function fitCandidate(fit: Fit, { value, flaw }: Candidate): ReturnType<Fit> {
  if (flaw !== undefined) return misfit(`the JSON is cut off or not valid, near: ${flaw.replace(/\s+/g, " ")}`);
  return tooDeep(value) ? misfit(`the JSON is nested deeper than ${MAX_REPLY_DEPTH} levels`) : fit(value);
}

/**
 * Tells a value that a JSON Schema lets through only for want of a `type`: every list fits `{ required: ["city"] }`,
 * and every object `{ items: { type: "string" } }`. Such a schema shows what it is about by what it refuses.
 */
function offTopic(fit: Fit): (value: unknown) => boolean {
  const refuses = (value: unknown) => Boolean(fit(value).errors);
  return (value) => {
    if (refuses(true)) return false;
    const aboutLists = refuses([]) || refuses([null, null, 0, "", {}, []]);
    return Array.isArray(value) ? !aboutLists : aboutLists && !refuses({});
  };
}

interface Miss {
  candidate: Candidate;
  result: Misfit;
}

/** The likelier answer is of the right type, then fenced. It is the later of two blocks, and the longer in prose. */
function likelier(earlier: Miss, later: Miss): Miss {
  if (earlier.result.rightType !== later.result.rightType) return earlier.result.rightType ? earlier : later;
  const [a, b] = [earlier.candidate, later.candidate];
  return b.inProse && (!a.inProse || a.length > b.length) ? earlier : later;
}

/** The first JSON value in the reply that fits, or else what is wrong with the likeliest. */
function fitReply(fit: Fit, isOffTopic: (value: unknown) => boolean, { response }: Reply): ReturnType<Fit> {
  let likeliest: Miss | undefined;
  for (const candidate of jsonInReply(response ?? "")) {
    if (candidate.inProse && candidate.value && isOffTopic(candidate.value)) continue;
    const result = fitCandidate(fit, candidate);
    if (!result.errors) return result;
    const miss = { candidate, result };
    likeliest = likeliest ? likelier(likeliest, miss) : miss;
  }
  return likeliest?.result ?? misfit("the reply holds no valid JSON");
}

function listErrors(result: ReturnType<Fit>): Set<string> {
  const lines = new Set<string>();
  for (const error of result.errors?.() ?? []) {
    if (lines.add(`- ${error.slice(0, MAX_ERROR_LENGTH)}`).size === MAX_ERRORS) break;
  }
  return lines;
}

function matching(schema: unknown, where: string): StopCondition<Reply> {
  const fit = compileSchema(schema, where);
  const source = isStandard(schema) ? undefined : JSON.stringify(schema);
  const isOffTopic = source ? offTopic(fit) : () => false;
  return define({
    type: "output_schema",
    kind: "goal",
    data: source ? { schema: JSON.parse(source) } : undefined,
    onReply: true,
    want(state) {
      const errors = listErrors(fitReply(fit, isOffTopic, state));
      const target = source ? `this JSON Schema: ${source}` : "the schema.";
      return [`Reply with JSON that fits ${target}`, "Fix these errors:", ...errors].join("\n");
    },
    test(state) {
      const result = fitReply(fit, isOffTopic, state);
      return !result.errors && { message: "the reply is JSON that fits the schema", parsed: result.value };
    },
  });
}

/**
 * A goal: met when the latest reply holds JSON that fits the schema: as all of it, in a fenced block, or beside other
 * text. The schema is a JSON Schema (draft-07 or 2020-12, with formats) or a Standard Schema, such as Zod's.
 *
 * @example
 * ```ts
 * import { outputMatches } from "loopstop";
 *
 * const stop = outputMatches({ type: "object", required: ["city"] });
 * stop.check({ response: '{ "city": "Oslo" }' }); // true
 * ```
 */
export function outputMatches(schema: Schema): StopCondition<Reply> {
  return matching(schema, "outputMatches: schema");
}

export const outputSchemaForm: Form = (field) => field("schema", matching);
