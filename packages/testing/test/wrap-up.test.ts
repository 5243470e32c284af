import { aborted, afterNTurns, balanceBelow, lastToolWas, outputMatches, responseContains, stuck } from "loopstop";
import { describe, expect, test, vi } from "vitest";
import { inOrder, scriptedProvider, searchesForever } from "../src/provider.ts";
import { drivers, OTHER_CLIENTS } from "./drivers.ts";

const search = { calls: [["search", { query: "the same" }]] };
const lastPrompt = (provider) => JSON.stringify(provider.requests.at(-1).history.at(-1).content);

describe.each(drivers(/guard|callModel|middleware|wrapped (?!graph)/, OTHER_CLIENTS))(
  "wrapUp in %s",
  (_driver, drive) => {
    test("gives an answer after a limit, adds a turn, and keeps the reason", async () => {
      const provider = scriptedProvider(searchesForever);
      const onStop = vi.fn();
      const { outcome, text } = await drive(provider, afterNTurns(2), { wrapUp: "Sum it up.", onStop });
      expect(provider.requests.map((request) => request.toolsAllowed)).toEqual([true, true, false]);
      expect(lastPrompt(provider)).toContain("Sum it up.");
      expect(text).toBe("My best answer.");
      expect(outcome).toMatchObject({
        triggered: ["max_turns"],
        goalMet: false,
        totals: { turn: 3, tokensUsed: 3300 },
      });
      expect(onStop.mock.calls).toEqual([[outcome]]);
    });

    test("follows stuck", async () => {
      const provider = scriptedProvider(({ toolsAllowed }) => (toolsAllowed ? search : { text: "No luck." }));
      expect(await drive(provider, stuck(), { wrapUp: true })).toMatchObject({
        text: "No luck.",
        outcome: { stoppedBy: "stuck" },
      });
    });

    test("drops the tool call of a model that ignores it", async () => {
      const provider = scriptedProvider(inOrder({ ...search, text: "One more search." }));
      const { outcome, text } = await drive(provider, afterNTurns(2), { wrapUp: true });
      expect(provider.requests).toHaveLength(3);
      expect(text).toBe("One more search.");
      expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 3, tokensUsed: 3300 } });
    });

    test("ends well when the model gives nothing but a tool call", async () => {
      const provider = scriptedProvider(inOrder(search));
      const { outcome } = await drive(provider, afterNTurns(1), { wrapUp: true });
      expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 2 } });
    });

    test("lets the stop stand when its call fails", async () => {
      const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
      const provider = scriptedProvider(inOrder(search, search, { status: 500 }));
      const onStop = vi.fn();
      const { outcome } = await drive(provider, afterNTurns(2), { wrapUp: true, onStop });
      expect(provider.requests).toHaveLength(3);
      expect(outcome).toMatchObject({ stoppedBy: "max_turns", totals: { turn: 2, tokensUsed: 2200 } });
      expect(onStop).toHaveBeenCalledOnce();
      expect(warn).toHaveBeenCalledWith(expect.stringMatching(/last answer failed.*scripted failure/));
    });

    test.each([
      ["a goal", [afterNTurns(1), lastToolWas("search")], search],
      ["an answer", afterNTurns(1), { text: "Done." }],
      ["a low balance", balanceBelow(10).named("funds"), { ...search, headers: { "x-balance-available": "3" } }],
    ])("makes no call after %s", async (_case, stop, reply) => {
      const provider = scriptedProvider(inOrder(reply));
      expect((await drive(provider, stop, { wrapUp: true })).outcome.stopReason).toBe("stop_condition_met");
      expect(provider.requests).toHaveLength(1);
    });

    test("makes no call after a stop button", async () => {
      const button = new AbortController();
      const provider = scriptedProvider(() => button.abort() ?? search);
      expect((await drive(provider, aborted(button.signal), { wrapUp: true })).outcome.stoppedBy).toBe("aborted");
      expect(provider.requests).toHaveLength(1);
    });
  },
);

describe.each(drivers(/callModel|middleware|wrapped agent/, OTHER_CLIENTS))("keepGoing in %s", (_driver, drive) => {
  const schema = { type: "object", properties: { age: { type: "integer" } }, required: ["age"] };

  test("asks for a tool that the model skipped", async () => {
    const provider = scriptedProvider(inOrder({ text: "It is 42." }, { calls: [["submit", { answer: 42 }]] }));
    const { outcome } = await drive(provider, lastToolWas("submit"), { keepGoing: true });
    expect(provider.requests).toHaveLength(2);
    expect(lastPrompt(provider)).toContain("submit");
    expect(outcome).toMatchObject({ stoppedBy: "last_tool_was", goalMet: true });
  });

  test("tells the model the schema's errors, and keeps the conversation in order", async () => {
    const provider = scriptedProvider(
      inOrder({ text: '{"age":"old"}' }, search, { text: "{}" }, { text: '{"age":3}' }),
    );
    const { outcome, text } = await drive(provider, outputMatches(schema), { keepGoing: true });
    const { history } = provider.requests[3];
    expect(history.map(({ role }) => role.replace("call", "assistant")).join()).toBe(
      "user,assistant,user,assistant,tool,assistant,user",
    );
    expect(JSON.stringify(history[2].content)).toContain("/age must be integer");
    expect(lastPrompt(provider)).toContain("required property 'age'");
    expect([text, outcome.stoppedBy, outcome.totals.turn]).toEqual(['{"age":3}', "output_schema", 4]);
  });

  test.each([
    ["at its turn limit", [outputMatches(schema), afterNTurns(8)], "max_turns", 8],
    ["after five reminders, without one", outputMatches(schema), "backstop", 6],
  ])("ends a model that never gives valid output %s", async (_case, stop, stoppedBy, turn) => {
    const provider = scriptedProvider(inOrder({ text: "No JSON from me." }));
    const { outcome, text } = await drive(provider, stop, { keepGoing: true });
    expect(provider.requests).toHaveLength(turn);
    expect(outcome).toMatchObject({ stoppedBy, goalMet: false, totals: { turn } });
    expect(text).toBe("No JSON from me.");
  });

  test("counts only reminders in a row", async () => {
    const provider = scriptedProvider(({ n }) => (n === 12 ? { text: "DONE" } : n % 4 ? { text: "Hm." } : search));
    expect((await drive(provider, responseContains("DONE"), { keepGoing: true })).outcome.goalMet).toBe(true);
  });

  test.each([
    ["Go on.", "Go on."],
    [(state) => `Turn ${state.turn} was not enough.`, "Turn 1 was not enough."],
  ])("sends a message of one's own", async (keepGoing, sent) => {
    const provider = scriptedProvider(inOrder({ text: "Hm." }, { text: "DONE" }));
    await drive(provider, responseContains("DONE"), { keepGoing });
    expect(lastPrompt(provider)).toContain(sent);
  });
});
