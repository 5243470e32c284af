import { describe, expect, test } from "vitest";
import { replayed } from "./command.ts";
import { agent, chat, request, span, tool, traceId } from "./spans.ts";

const http = (...children) => span("POST /chat", [0, 99_999], {}, ...children);
const judged = (root, policy = { type: "stuck" }) => replayed([request(traceId(1), root)], { policy });
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

let calls = 0;

/** A turn of 100 ms that repeats one tool call. */
function turn(at, name = "search") {
  const id = `call_${++calls}`;
  const parts = [{ type: "tool_call", id, name, arguments: { q: "same" } }];
  const ran = tool([at + 85, at + 95], { name, input: { q: "same" } });
  ran.attributes["gen_ai.tool.call.id"] = id;
  return [chat([at, at + 80], { "gen_ai.output.messages": [{ role: "assistant", parts }] }), ran];
}

const worker = (at, turns) =>
  agent(
    [at, at + 100 * turns + 90],
    ...times(turns, (n) => turn(at + 100 * n)).flat(),
    chat([at + 100 * turns, at + 100 * turns + 80]),
  );

describe("sibling agents", () => {
  const note = expect.stringContaining(`several agents share a trace in 1 run, such as ${traceId(1)}`);

  test.each([
    ["side by side", 1],
    ["one after another", 200],
  ])("that do the same %s are one run with a note, and not stuck", async (_name, gap) => {
    const { runs, notes } = await judged(http(...times(8, (n) => worker(gap * n, 1))));
    expect([runs.length, runs[0].turns, runs[0].stoppedBy, notes]).toEqual([1, 16, undefined, [note]]);
  });

  test("hide no loop of one of them", async () => {
    const { runs } = await judged(http(worker(0, 6), worker(1, 2)));
    // Its fourth turn, after three of the other's.
    expect(runs).toMatchObject([{ stoppedBy: "stuck", stoppedAtTurn: 7 }]);
  });

  test.each([
    ["a hand-written loop with a span for each turn", (n) => turn(100 * n), 4],
    ["agents that hand over to each other", (n) => [...turn(200 * n), ...turn(200 * n + 100, "transfer_back")], 5],
  ])("are not seen in %s", async (_name, spansOf, stoppedAtTurn) => {
    const { runs, notes } = await judged(http(...times(8, (n) => agent([0, 9999], ...spansOf(n)))));
    expect({ runs, notes }).toMatchObject({ runs: [{ stoppedBy: "stuck", stoppedAtTurn }], notes: [] });
  });
});
