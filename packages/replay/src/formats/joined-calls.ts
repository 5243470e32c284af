// LangSmith's wrapper of OpenAI's client joins the parallel tool calls of a stream into one. It has the first call's id,
// a name such as `searchsubmit`, and arguments such as `{"query":"a"}{"answer":1}`.

import { fieldsOf, itemsOf, nameOf } from "#pricing";
import type { Asked } from "./span.ts";
import { objectOf } from "./values.ts";

/** The objects that stand one after another in a text. The last may be cut off. */
function objectsIn(text: string): string[] {
  const starts: number[] = [];
  let [depth, inString] = [0, false];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "}") depth--;
    else if (!inString && char === "{" && depth++ === 0) starts.push(at);
  }
  return starts.map((start, at) => text.slice(start, starts[at + 1]).trim());
}

/** The `count` tools whose names make up `joined`, if any do. */
function namesIn(joined: string, count: number, tools: readonly string[]): string[] | undefined {
  // For each length of the text, a way to spell that much with the names so far.
  let ways = new Map<number, string[]>([[0, []]]);
  for (let step = 0; step < count; step++) {
    const longer: typeof ways = new Map();
    for (const [length, names] of ways) {
      for (const tool of tools) if (joined.startsWith(tool, length)) longer.set(length + tool.length, [...names, tool]);
    }
    ways = longer;
  }
  return ways.get(joined.length);
}

/** A reply's calls, each by itself. `request` has the tools on offer, if it was recorded. */
export function separated(asked: Asked[], request: unknown): Asked[] {
  const [{ id, name, input } = { name: "" }, ...others] = asked;
  if (others.length || typeof input !== "string" || !/\}\s*\{/.test(input)) return asked;
  const tools = itemsOf(objectOf(request).tools).flatMap((tool) => nameOf(fieldsOf(tool.function).name) ?? []);
  const inputs = objectsIn(input);
  // A model may itself write two objects for one call.
  if (inputs.length < 2 || tools.includes(name)) return asked;
  const ifAllAlike = name.slice(0, Math.ceil(name.length / inputs.length));
  const names = namesIn(name, inputs.length, tools.length ? tools : [ifAllAlike]);
  return inputs.map((input, at) => ({ id: at ? undefined : id, name: names?.[at] ?? "", input }));
}
