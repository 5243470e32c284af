import * as fc from "fast-check";
import { createRun, dynamic, LoopstopError, parseConditions, stuck, type ToolCall, type Totals } from "loopstop";
import { describe, expect, test } from "vitest";

type Script = (turn: number) => ToolCall | ToolCall[];

const ok = (name: string, input: unknown, output?: unknown): ToolCall => ({ name, input, output, status: "ok" });
const failed = (name: string, input: unknown, output: unknown): ToolCall => ({ name, input, output, status: "error" });
const pending = (name: string): ToolCall => ({ name, input: {}, status: "pending" });
const search = ok("search", { query: "cats" }, "no results");

/** Plays turns 1, 2, … until the run is stopped. */
function play(script: Script, { turns = 40, stop = stuck() } = {}) {
  const run = createRun(stop);
  for (let turn = 1; turn <= turns; turn++) if (run.record({ toolCalls: [script(turn)].flat() })) break;
  return run.outcome();
}

function stopsAt(script: Script, options?: Parameters<typeof play>[1]): number | undefined {
  const outcome = play(script, options);
  return outcome.stoppedBy ? outcome.totals.turn : undefined;
}

/** One call over and over, with these results. */
const polling =
  (result: (turn: number) => unknown): Script =>
  (turn) =>
    ok("poll", {}, result(turn));
const hex = (n: number) => `a1f${(Math.imul(n, 0x9e3779b1) >>> 12).toString(16).padStart(5, "0")}`;
const uuid = (n: number) => `${hex(n)}-58cc-4372-a567-0e02b2c3d479`;
const ms = (n: number) => 1_750_000_000_000 + n * 1237;
const iso = (n: number) => new Date(ms(n)).toISOString();
const word = (n: number) => String.fromCharCode(97 + (n % 26), 97 + Math.floor(n / 26));

describe("is met by", () => {
  test("one call with one result, and names the tool and the count", () => {
    expect(play(() => search)).toMatchObject({
      stoppedBy: "stuck",
      goalMet: false,
      message: 'the last 3 turns brought nothing new: they repeated "search" 3 times',
      totals: { turn: 4 },
    });
  });

  test.each(["error", "denied"] as const)("a call whose status is %s, after three retries", (status) => {
    expect(stopsAt(() => ({ ...search, status }))).toBe(4);
  });

  test.each([
    [2, 5],
    [3, 7],
    [5, 11],
    [12, 25],
  ])("a cycle of %i calls, at turn %i", (period, turn) => {
    expect(stopsAt((n) => ok("read", { file: n % period }, "text"))).toBe(turn);
  });

  test("a cycle, and names each of its tools", () => {
    expect(play((n) => ok(n % 2 ? "open" : "close", {}, "done")).message).toContain('"open" 2 times, "close" 1 time');
  });

  test("a loop after progress, with more patience the more there was", () => {
    const repeats = (fresh: number) => Number(stopsAt((n) => ok("read", { page: Math.min(n, fresh) }))) - fresh;
    expect([2, 3, 5, 6, 30].map(repeats)).toEqual([3, 4, 4, 5, 5]);
  });

  test("the same parallel calls in another order", () => {
    const calls = [search, ok("read", {}, "a"), ok("list", {}, "b")];
    expect(stopsAt((n) => (n % 2 ? calls : calls.toReversed()))).toBe(4);
  });

  test("keys in another order, in an object or its JSON text", () => {
    const forms = [
      { a: 1, b: { c: [2], d: null } },
      { b: { d: null, c: [2] }, a: 1 },
    ];
    const values = [...forms, JSON.stringify(forms[1], null, 2)];
    expect(stopsAt((n) => ok("get", values[n % 3], values[(n + 1) % 3]))).toBe(4);
  });

  test("a failing call with ever more words", () => {
    expect(stopsAt((n) => failed("sh", { command: `tar${" -v".repeat(n)} a.tgz` }, "not an archive"))).toBe(4);
  });

  test("a failing call with other punctuation", () => {
    expect(stopsAt((n) => failed("sh", `cd ${"\\".repeat(n)}"my dir"`, "too many arguments"))).toBe(4);
  });

  test("a call that is reworded and then repeated, with one result", () => {
    expect(stopsAt((n) => ok("search", { query: n > 1 ? "big cats" : "cats" }, []))).toBe(4);
  });

  test.each<[string, (n: number) => unknown]>([
    ["an ISO time", (n) => `no change as of ${iso(n)}`],
    ["a time of day", (n) => `[12:00:${10 + n}] waiting`],
    ["an HTTP date", (n) => new Date(ms(n)).toUTCString()],
    ["a Date", (n) => ({ at: new Date(ms(n)) })],
    ["Unix milliseconds", (n) => ({ state: "idle", checked: ms(n) })],
    ["Unix seconds", (n) => ({ state: "idle", updatedAt: 1_750_000_000 + n })],
    ["a duration", (n) => `1 failed in 0.${n}s`],
    ["a duration's field", (n) => JSON.stringify({ hits: [], took: n, elapsed_ms: 7 * n })],
    ["a test runner's time", (n) => `1 failed (${100 + n}ms)\nTime:        1.0${n} s`],
    ["a response time", (n) => ({ results: [], response_time: 1 + n / 100 })],
    ["a time in one of several blocks of text", (n) => ["No results", iso(n)].map((text) => ({ type: "text", text }))],
    ["a short random id", (n) => ({ runId: `run_k${n}f9Qz2a`, error: "busy" })],
    ["a UUID", (n) => ({ id: uuid(n), error: "busy" })],
    ["a request id", (n) => `busy (request_id=${n})`],
    ["a prefixed id", (n) => `busy, see req_${n}x`],
    ["a hex id", (n) => `busy, ref ${hex(n)}`],
    ["an address", (n) => `<Job object at 0x7f00${hex(n)}>`],
    ["a clock in an MCP result", (n) => ({ content: [{ type: "text", text: `{"requestId":"${word(n)}"}` }] })],
    ["a clock beside a list", (n) => ({ now: iso(n), rows: [1, 2, 3, 4, 5].map((id) => ({ id: uuid(id) })) })],
    ["a duration ahead of a long text", (n) => `took ${10 ** n} ms\n${"line\n".repeat(9999)}${iso(n)}`],
  ])("results that differ only in %s", (_, result) => {
    expect(stopsAt(polling(result))).toBe(4);
  });
});

describe("is not met by", () => {
  const long = "Summarise the open orders of this customer and flag any that are late";
  const failingTest = failed("test", {}, "1 failed");
  const edit = (n: number) => ok("edit", { path: "a.ts", text: `return a ${"+".repeat(n)} b` }, "saved");

  test.each<[string, Script]>([
    ["paging with one call", polling((n) => `page ${n}`)],
    ["pages of ids", polling((n) => [uuid(2 * n), uuid(2 * n + 1)])],
    ["pages of ids as text", polling((n) => [0, 1, 2].map((i) => uuid(3 * n + i)).join("\n"))],
    ["pages of times", polling((n) => [0, 1, 2, 3, 4].map((i) => iso(5 * n + i)).join("\n"))],
    ["a percentage beside a clock", polling((n) => `${iso(n)} at ${n}%, elapsed: ${n}s`)],
    ["a percentage under a timer's label", polling((n) => `elapsed: ${n}.5%`)],
    ["a counter beside an id", polling((n) => ({ requestId: uuid(n), done: n }))],
    ["a numbered record", polling((n) => ({ id: n }))],
    ["a numbered name", polling((n) => `step${n}of99`)],
    ["a count of bytes", polling((n) => `received ${1_600_000_000 + n}`)],
    ["a large count of bytes", polling((n) => ({ bytesCopied: 1.6e12 + n }))],
    ["a cursor", polling((n) => ({ processed: 100, nextCursor: uuid(n) }))],
    ["pages of one record", polling((n) => ({ items: [{ id: uuid(n) }] }))],
    ["a time that says how far the work has got", polling((n) => `synced up to ${iso(n)}`)],
    ["a countdown", polling((n) => `ready in ${99 - n}s`)],
    ["a date that moves", polling((n) => new Date(n * 864e5).toISOString().slice(0, 10))],
    ["ids too long for a number", polling((n) => `{"id":12345678901234567890${n}}`)],
    ["a batch with empty results", (n) => ok("lookup", { id: n }, [])],
    ["a batch of UUIDs", (n) => ok("delete", { id: uuid(n) }, "ok")],
    ["a batch of times", (n) => ok("events", { from: iso(n) }, "")],
    ["a batch of long, similar inputs", (n) => ok("ask", { prompt: `${long}: ${word(n)}` }, "none")],
    ["a batch of ids that all fail", (n) => failed("get", { path: `/users/${n}` }, "not found")],
    ["a batch of names that all fail", (n) => failed("get", { prompt: `${long}: ${word(n)}` }, "not found")],
    ["a batch of ever deeper paths", (n) => failed("stat", { path: "a/".repeat(n) }, "not found")],
    ["a batch that sends each call twice", (n) => ok("lookup", { id: Math.ceil(n / 2) }, [])],
    ["a text that grows", (n) => ok("save", { text: "more ".repeat(n) }, "saved")],
    ["a new edit before each run of a failing test", (n) => (n % 2 ? edit(n) : failingTest)],
    ["a new edit and the failing test in one turn", (n) => [edit(n), failingTest]],
    ["a new edit before each round of checks", (n) => (n % 7 ? failed("check", { step: n % 7 }, "no") : edit(n))],
    ["three failures and then a success", (n) => (n % 4 ? failed("get", n >> 2, "busy") : ok("get", n, "here"))],
    ["repeats with a reply to the user between them", (n) => (n % 3 ? search : [])],
  ])("%s", (_, script) => {
    expect(stopsAt(script)).toBeUndefined();
  });
});

describe("ignoreTools", () => {
  const stop = stuck({ ignoreTools: ["poll"] });

  test("lets an unchanged poll go on", () => {
    expect(
      stopsAt(
        polling(() => "running"),
        { stop },
      ),
    ).toBeUndefined();
  });

  test("does not let an ignored tool hide a loop", () => {
    expect(stopsAt((n) => [search, ok("poll", {}, n)], { stop })).toBe(4);
    expect(stopsAt((n) => (n % 2 ? search : ok("poll", {}, n)), { stop })).toBe(7);
  });

  test("is kept apart for two conditions in one policy", () => {
    const both = stop.named("lenient").or(stuck().named("strict"));
    expect(
      play(
        polling(() => "running"),
        { stop: both },
      ),
    ).toMatchObject({ triggered: ["strict"], totals: { turn: 4 } });
  });

  test("survives the data form", () => {
    const data = JSON.parse(JSON.stringify(stop));
    expect(data).toEqual({ type: "stuck", ignoreTools: ["poll"] });
    expect(
      stopsAt(
        polling(() => "running"),
        { stop: parseConditions(data) },
      ),
    ).toBeUndefined();
    expect(stopsAt(() => search, { stop: parseConditions(data) })).toBe(4);
  });

  test.each([{ ignoreTools: "poll" }, { ignoreTools: [""] }, { ignore: ["poll"] }])("refuses %j", (options) => {
    expect(() => stuck(options as never)).toThrow(LoopstopError);
    expect(() => parseConditions({ type: "stuck", ...options })).toThrow(/ignore/);
  });
});

describe("patience", () => {
  test.each([1, 2, 3, 8, 20])("of %i is that many stale turns, however far the run has got", (patience) => {
    const stop = stuck({ patience });
    expect(stopsAt(() => search, { stop })).toBe(patience + 1);
    expect(stopsAt((n) => ok("read", { page: Math.min(n, 15) }), { stop })).toBe(15 + patience);
    expect(stopsAt((n) => failed("read", { file: n % 2 }, "no"), { stop })).toBe(2 + patience);
  });

  test("is kept apart for two conditions in one policy", () => {
    const stop = stuck({ patience: 9 })
      .named("lenient")
      .or(stuck({ patience: 2 }).named("strict"));
    expect(play(() => search, { stop })).toMatchObject({ triggered: ["strict"], totals: { turn: 3 } });
  });

  test("is read from an environment variable's text", () => {
    expect(stopsAt(() => search, { stop: parseConditions({ type: "stuck", patience: "6" }) })).toBe(7);
  });

  test.each([0, -1, 1.5, "soon"])("refuses %j", (patience) => {
    expect(() => stuck({ patience } as never)).toThrow(/patience/);
    expect(() => parseConditions({ type: "stuck", patience })).toThrow(/patience/);
  });
});

describe("ignoreFields", () => {
  const stop = parseConditions(JSON.parse(JSON.stringify(stuck({ ignoreFields: ["note"] }))));

  test.each<[string, (n: number) => unknown]>([
    ["at the top", (n) => ({ path: "a.ts", note: `step ${n}` })],
    ["in a list, deep down", (n) => ({ edits: [{ path: "a.ts", meta: { note: n } }, { note: [n] }] })],
    ["in JSON text", (n) => JSON.stringify({ path: "a.ts", note: `step ${n}` })],
    ["that only some calls have", (n) => ({ path: "a.ts", ...(n % 2 && { note: n }) })],
  ])("sees a loop behind a key %s", (_, input) => {
    const script = (n: number) => ok("read", input(n), "text");
    expect(stopsAt(script, { stop })).toBe(4);
    expect(stopsAt(script)).toBeUndefined();
  });

  test("leaves the other keys, and a result's key of that name, to count", () => {
    expect(stopsAt((n) => ok("read", { page: n, note: "x" }, "text"), { stop })).toBeUndefined();
    expect(stopsAt((n) => ok("read", {}, { note: word(n) }), { stop })).toBeUndefined();
  });

  test("refuses what is no list of names", () => {
    expect(() => stuck({ ignoreFields: "note" } as never)).toThrow(/ignoreFields/);
  });
});

describe("a result", () => {
  const nest = (depth: number, wrap: (inner: unknown) => unknown, core: unknown) =>
    Array.from({ length: depth }).reduce(wrap, core);
  const circular = (n: number) => {
    const node: Record<string, unknown> = { n };
    node.self = node;
    return node;
  };

  test.each<[string, (n: number) => unknown]>([
    ["circular", circular],
    ["a bigint", (n) => ({ n: BigInt(n) })],
    ["binary", (n) => new Uint8Array(50_001).fill(n, 30_000, 30_001)],
    ["an ArrayBuffer", (n) => Uint8Array.of(n).buffer],
    ["a Map", (n) => new Map([["n", new Set([n])]])],
    ["an Error", (n) => new Error("failed", { cause: n })],
    ["a URL", (n) => new URL(`https://example.com/${n}`)],
    ["shared 2^100 times", (n) => nest(100, (inner) => [inner, { inner }], n)],
    ["10 MB of text", (n) => `${"x".repeat(5e6)}${n}${"x".repeat(5e6)}`],
    ["a long list", (n) => Array.from({ length: 20_000 }, (_, i) => ({ i: i === 9999 ? n : i }))],
  ])("that is %s is compared in full", (_, make) => {
    expect(stopsAt(polling(() => make(1)))).toBe(4);
    expect(stopsAt((n) => ok("put", make(n), "ok"), { turns: 6 })).toBeUndefined();
    expect(stopsAt(polling(make), { turns: 6 })).toBeUndefined();
  });

  test.each<[string, unknown]>([
    ["nested 100,000 deep", nest(100_000, (inner) => [inner], 1)],
    ["a Blob", new Blob(["a"])],
    ["a getter that throws", Object.defineProperty({}, "a", { enumerable: true, get: () => JSON.parse("") })],
  ])("that cannot be read, being %s, counts as new", (_, value) => {
    expect(stopsAt(() => ok("get", value, value), { turns: 6 })).toBeUndefined();
    expect(
      stopsAt(
        polling(() => value),
        { turns: 6 },
      ),
    ).toBeUndefined();
  });

  test("is new if one character differs anywhere", async () => {
    const place = fc.oneof(fc.nat(40_000), fc.integer({ min: 16_370, max: 16_390 }), fc.nat(200));
    const property = fc.property(place, fc.nat(300), fc.constantFrom(0x67, 0x4e00, 0x1f600), (before, after, code) => {
      const result = (n: number) => "-".repeat(before) + String.fromCodePoint(code + n) + "-".repeat(after);
      expect(stopsAt(polling(result), { turns: 4 })).toBeUndefined();
    });
    await fc.assert(property, { seed: 1 });
  });

  test("of any JSON value equals its text", async () => {
    const property = fc.property(fc.jsonValue(), (value) => {
      const text = JSON.stringify({ value });
      fc.pre(!/\d{16}/.test(text));
      expect(stopsAt(polling((n) => (n % 2 ? { value } : text)))).toBe(4);
    });
    await fc.assert(property, { seed: 2 });
  });
});

describe("the memory", () => {
  test("is absent from a run without the condition, and needed by check", () => {
    expect(createRun({ type: "never" }).state.memory).toBeUndefined();
    expect(() => stuck().check({ turn: 1, toolCalls: [] })).toThrow(/memory/);
  });

  test("holds no content, and neither does the message", () => {
    expect(JSON.stringify(play(() => ok("login", { password: "hunter" }, "secret")))).not.toMatch(/hunter|secret|pass/);
  });

  test.each(["t", "語", "\u0001"])("stays under 2 kB with hundreds of calls to tools named %j", (letter) => {
    const wide = Array.from({ length: 500 }, (_, i) => ok(`${i}${letter.repeat(i % 2 ? 900 : 40)}`, i, i));
    const { totals, stoppedBy } = play((n) => (n < 20 ? ok("sh", `echo ${n}`) : wide));
    expect(stoppedBy).toBe("stuck");
    expect(new TextEncoder().encode(JSON.stringify(totals.memory)).length).toBeLessThan(2000);
  });

  test("gives the same stop when the run is resumed from JSON at every turn", async () => {
    const call = fc.record({
      name: fc.constant("sh"),
      input: fc.constantFrom("ls", "ls -l", "pwd"),
      status: fc.constantFrom("ok", "error"),
    });
    const property = fc.property(fc.array(call, { minLength: 20, maxLength: 20 }), (calls) => {
      let resume: Totals | undefined;
      const last = calls.findIndex((one) => {
        const run = createRun(stuck(), { resume });
        const outcome = run.check() ?? run.record({ toolCalls: [one] });
        resume = JSON.parse(JSON.stringify(run.outcome().totals));
        return outcome;
      });
      expect(last + 1).toBe(stopsAt((n) => calls.slice(n - 1, n), { turns: 20 }) ?? 0);
    });
    await fc.assert(property, { seed: 3 });
  });

  // Checkpoints outlive releases: if this fails, the hashes have changed, and the layout's number must too.
  test("that an earlier run stored is still understood", () => {
    const stored = {
      v: 1,
      marks: [
        [1575451066, 627659738, 1],
        [1575451066, 627659738, 1],
      ],
      fresh: 1,
      stale: 1,
      repeats: [["search", 1]],
      stuck: false,
    };
    const resume = { ...createRun(stuck()).outcome().totals, memory: { stuck: stored } };
    const run = createRun(stuck(), { resume });
    expect([1, 2].map(() => run.record({ toolCalls: [search] })?.stoppedBy)).toEqual([undefined, "stuck"]);
  });

  test("of ignoreTools is under the key that earlier runs stored", () => {
    expect(Object.keys(createRun(stuck({ ignoreTools: ["b", "a"] })).state.memory ?? {})).toEqual(["stuck:hrvov8"]);
  });

  test.each([{ v: 2, stuck: true }, { v: 1, marks: [null] }, [1], "text"])(
    "in the layout %j starts afresh",
    (other) => {
      const resume = { ...createRun(stuck()).outcome().totals, memory: { stuck: other } };
      const run = createRun(stuck(), { resume });
      expect([1, 2, 3, 4].findIndex(() => run.record({ toolCalls: [search] }))).toBe(3);
    },
  );

  test("is unchanged by pending calls, which never meet the condition", () => {
    const { totals } = play(() => search);
    const run = createRun(stuck(), { resume: totals });
    run.record({ toolCalls: [pending("search")] });
    expect(run.state.memory?.stuck).toEqual(totals.memory?.stuck);
    expect(stuck().check(run.state)).toBe(false);
    expect(stuck().check({ ...run.state, toolCalls: [search, pending("write")] })).toBe(false);
    expect(stuck().check({ ...run.state, toolCalls: [search] })).toBe(true);
  });

  test("is kept for a condition that dynamic returns", () => {
    expect(stopsAt(() => search, { stop: dynamic(() => stuck()) })).toBe(4);
  });
});
