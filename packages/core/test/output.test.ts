import * as fc from "fast-check";
import { afterNTurns, outputMatches } from "loopstop";
import { callModel } from "loopstop/ai-sdk";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { aiModel } from "../../testing/src/ai-sdk.ts";
import { inOrder, scriptedProvider } from "../../testing/src/provider.ts";

const person = { type: "object", properties: { name: { type: "string" } }, required: ["name"] };
const fits = (schema, response) => outputMatches(schema).check({ response });

test.each([
  ["bare", '{"name":"A"}'],
  ["with a byte order mark and space", '\uFEFF  {"name":"A"}\n'],
  ["fenced", 'Here:\n```json\n{"name":"A"}\n```\nDone.'],
  ["fenced, with Windows line ends", '```JSON\r\n{\r\n"name":"A"}\r\n```\r\n'],
  ["in an indented fence of tildes", '  ~~~\n  {"name":"A"}\n  ~~~'],
  ["fenced on one line", 'It is ```{"name":"A"}```.'],
  ["in a fence that starts after prose", 'It is: ```json\n{"name":"A"}\n```'],
  ["in a fence that is never closed", '```json\n{"name":"A"}'],
  ["with a fence inside a string", '```json\n{"name":"```js x ```"}\n```'],
  ["in a later block", '```sh\nls\n```\n```json\n{}\n```\n```json\n{"name":"A"}\n```'],
])("finds JSON that is %s", (_case, response) => {
  expect([fits(person, response), fits(z.object({ name: z.string() }), response)]).toEqual([true, true]);
});

test.each(["", "Not JSON", '{"name":1}', '{"name":"A"', "null", undefined])("is not met by %j", (response) => {
  expect(fits(person, response)).toBe(false);
});

test.each([
  ["formats", { type: "string", format: "email" }, '"a@example.com"', '"a"'],
  ["draft-07", { $schema: "http://json-schema.org/draft-07/schema#", items: [{ type: "number" }] }, "[1]", '["a"]'],
  ["draft-07 that does not say so", { items: [{ type: "number" }], additionalItems: false }, "[1]", "[1,2]"],
  [
    "2020-12",
    { $schema: "https://json-schema.org/draft/2020-12/schema", prefixItems: [{ type: "number" }] },
    "[1]",
    '["a"]',
  ],
  ["Zod's JSON Schema", z.toJSONSchema(z.object({ at: z.iso.date() })), '{"at":"2027-01-02"}', '{"at":"x"}'],
  ["cents", { multipleOf: 0.01 }, "19.99", "19.995"],
  ["a pattern with a needless escape", { type: "string", format: "iri", pattern: "^\\d\\-\\d$" }, '"1-2"', '"12"'],
  ["a value that is falsy", { type: ["boolean", "null"] }, "false", "0"],
  ["an inherited key", { required: ["constructor"] }, '{"constructor":1}', "{}"],
])("knows %s", (_case, schema, good, bad) => {
  expect([fits(schema, good), fits(schema, bad)]).toEqual([true, false]);
});

test("two schemas may have one $id", () => {
  expect([fits({ $id: "a", type: "number" }, "1"), fits({ $id: "a", type: "string" }, "1")]).toEqual([true, false]);
});

test.each([
  [{ type: "objekt" }, /not a valid JSON Schema/],
  [{ type: "object", requird: ["a"] }, /unknown keyword: "requird"/],
  [{ type: "string", format: "mail" }, /unknown format "mail"/],
  [{ $ref: "#/nowhere" }, /not a valid JSON Schema/],
  [{ $schema: "http://json-schema.org/draft-04/schema#" }, /draft-07 or of 2020-12/],
  [{ $async: true }, /synchronous/],
  ['{"type":"object"}', /a JSON Schema or a Standard Schema/],
  [undefined, /but got undefined/],
])("refuses the schema %j", (schema, message) => {
  expect(() => outputMatches(schema)).toThrow(message);
});

test("refuses a schema that is circular, or async", () => {
  const circular = { properties: {} };
  circular.properties.self = circular;
  expect(() => outputMatches(circular)).toThrow(/schema\.properties\.self.*deeper than the limit of 64/);
  expect(() =>
    fits(
      z.number().refine(async () => true),
      "1",
    ),
  ).toThrow(/synchronous/);
});

test.each([
  ["prose", "word ".repeat(2e6)],
  ["backticks", "`".repeat(1e7)],
  ["spaces before a fence", `${" ".repeat(1e7)}\`\``],
  ["fences", "```\n{\n".repeat(1.5e6)],
  ["fences that are never closed on their line", `${"~".repeat(1e7)}\``],
  ["nesting", `${"[".repeat(5e6)}${"]".repeat(5e6)}`],
])("a 10 MB reply of %s neither throws nor hides the block after it", (_case, noise) => {
  const tree = outputMatches({
    $defs: { list: { type: "array", items: { $ref: "#/$defs/list" } } },
    $ref: "#/$defs/list",
  });
  expect(tree.check({ response: noise })).toBe(false);
  expect(tree.check({ response: `${noise}\n\`\`\`json\n[[]]\n\`\`\`` })).toBe(true);
});

/** What a run makes of a reply: the value, or the errors that the model is then told. */
async function judge(schema, text) {
  const provider = scriptedProvider(inOrder({ text }));
  const stopConditions = [outputMatches(schema), afterNTurns(2)];
  const { parsed } = await callModel({ model: aiModel(provider), prompt: "Go", stopConditions, keepGoing: true });
  const reminder = provider.requests[1]?.history.at(-1).content;
  return reminder ? { errors: reminder.split("\n- ").slice(1) } : { parsed };
}

describe("the time to validate", () => {
  const fitsValue = (schema, value) => fits(schema, JSON.stringify(value));
  const nest = (depth, wrap, value) => (depth ? nest(depth - 1, wrap, wrap(value)) : value);
  const operation = (op) => ({ type: "object", properties: { op: { const: op }, of: { $ref: "#" } } });
  const expression = { anyOf: [{ type: "number" }, ...["abs", "neg", "sqrt"].map(operation)] };
  const sqrt = (of) => ({ op: "sqrt", of });

  test("does not explode on a recursive union, for a reply that fits or one that does not", async () => {
    expect(fitsValue(expression, nest(40, sqrt, 1))).toBe(true);
    const { errors } = await judge(expression, JSON.stringify(nest(40, sqrt, "1")));
    expect(errors).toContain(`${"/of".repeat(40)} must be number`);
  });

  test("is not spent on the branches after one that fits", () => {
    const branch = { type: "object", properties: { of: { $ref: "#" } } };
    expect(fitsValue({ anyOf: [branch, branch, { type: "number" }] }, nest(60, sqrt, 1))).toBe(true);
  });

  test("is not spent on a pattern that maxLength guards", async () => {
    const { errors } = await judge({ maxLength: 10, pattern: "^(a+)+$" }, `"${"a".repeat(60)}!"`);
    expect(errors).toEqual(["the value must NOT have more than 10 characters"]);
  });

  test("leaves the model with several errors at once", async () => {
    const schema = {
      properties: { id: { pattern: "^\\d+$" }, tags: { items: { type: "string" } } },
      patternProperties: { "^x-": true },
      additionalProperties: false,
      required: ["age", "name"],
    };
    expect((await judge(schema, '{"id":"1","x-a":1,"tags":[1,"a",2]}')).errors).toEqual([
      "the value must have required property 'age'",
      "the value must have required property 'name'",
      "/tags/0 must be string",
      "/tags/2 must be string",
    ]);
  });

  test.each([
    // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema.
    { if: false, then: { patternProperties: { "^x": false } }, unevaluatedProperties: true },
    { anyOf: [{ patternProperties: { "^a": false } }, true], unevaluatedProperties: { type: "string" } },
  ])("judges patternProperties beside a branch that was not taken: %j", (branch) => {
    const schema = { ...branch, patternProperties: { "^x": { type: "number" } } };
    expect([fitsValue(schema, { a: "s", x: 1 }), fitsValue(schema, { a: "s", x: "s" })]).toEqual([true, false]);
  });

  test.each([
    [{ prefixItems: [{}, {}, { type: "string" }], uniqueItems: true }, [1, 2], [1, 1]],
    [{ prefixItems: [{}, { type: "string" }], contains: { const: 1 } }, [1], [2]],
    [{ items: [{}, { type: "string" }], contains: { const: 1 } }, [1], [2]],
  ])("is not saved by skipping checks after a short tuple: %j", (schema, good, bad) => {
    expect([fitsValue(schema, good), fitsValue(schema, bad)]).toEqual([true, false]);
  });

  test.each([
    ["url", "colons", `http://${":".repeat(2e6)}`],
    ["url", "hosts", `http://${"a.bc/@".repeat(5e5)} `],
    ["regex", "references", `${"(?<a>b)\\k<a>|".repeat(1e5)}(`],
    ["uri", "letters", `a:${"a".repeat(1e7)} `],
    ["byte", "letters", `${"a".repeat(1e7)}!`],
  ])("is linear for a %s of %s, and nothing throws", (format, _case, text) => {
    expect(fitsValue({ format }, text)).toBe(false);
  });

  test.each([
    ["https://example.com", true],
    ["FTP://me:p@ss@bücher.example:8080/a@b?c#d", true],
    ["http://8.8.8.8/", true],
    ["http://10.0.0.1/", false],
    ["http://localhost", false],
    ["http://@example.com", false],
    ["http://a b@example.com", false],
    ["http://example.com/a b", false],
    ["http://example.com:8", false],
    ["mailto:a@example.com", false],
  ])("leaves the url %s as it was judged", (url, valid) => {
    expect(fitsValue({ format: "url" }, url)).toBe(valid);
  });

  test("is about linear for uniqueItems", () => {
    const items = Array.from({ length: 200_000 }, (_, id) => ({ id }));
    expect(fitsValue({ uniqueItems: true }, items)).toBe(true);
    expect(fitsValue({ uniqueItems: true }, [{ id: 7 }, ...items])).toBe(false);
  });

  test.each([
    ['[{"a":1,"b":[2]},0,{"b":[2.0],"a":1}]', false],
    ["[0,-0]", false],
    ['[{"valueOf":1},{"valueOf":1}]', false],
    ['[1,"1",[1],{"0":1},true,null,"null",1e999,[],{},"",0,false]', true],
    ['[{"__proto__":1},{"__proto__":2},{"a":null},{"b":null},[1,2],[2,1]]', true],
  ])("leaves uniqueItems exact on %s", (response, unique) => {
    expect(fits({ uniqueItems: true }, response)).toBe(unique);
  });

  test("leaves uniqueItems finding a duplicate wherever it is", async () => {
    const items = fc.array(fc.oneof(fc.nat(300), fc.array(fc.nat(9)), fc.record({ a: fc.nat(99) })), {
      size: "medium",
    });
    const agrees = (list) =>
      fitsValue({ uniqueItems: true }, list) === (new Set(list.map((one) => JSON.stringify(one))).size === list.length);
    await fc.assert(fc.property(items, agrees), { seed: 1, numRuns: 500 });
  });
});

describe("JSON beside other text", () => {
  const oslo = '{"city":"Oslo"}';
  const untyped = { required: ["city"], properties: { city: { type: "string" } } };
  const schemas = [untyped, { ...untyped, type: "object" }, z.object({ city: z.string() })];
  const numbers = { type: "array", items: { type: "number" } };

  test.each([
    `${oslo}\nSources: [3]`,
    `As [3] and [1, 2] say, it's ${oslo}, I think.`,
    `Tags: ["a"]\n[3]\n${oslo}`,
    `For {"query":"capital"} I found ${oslo}`,
    `A 5" brace { or [ or [" or {" is stray: ${oslo}`,
    `[Result: ${oslo}]`,
    `In [0, 1) we get, ${oslo}`,
    `{"city": oops} I mean ${oslo}`,
    `{"city": "Ber\nLet me start again.\n${oslo}`,
    `{"city":"Bergen"} is wrong.\n\`\`\`json\n${oslo}\n\`\`\``,
    `\`\`\`sh\nls\n\`\`\`\n[3]\n\`\`\`json\n${oslo}\n\`\`\``,
  ])("is found in %j", async (text) => {
    for (const schema of schemas) expect(await judge(schema, text)).toEqual({ parsed: { city: "Oslo" } });
  });

  test("is found whatever it holds", async () => {
    const found = (city) => fits({ required: ["city"] }, `It is ${JSON.stringify({ city }, null, 1)} [3].`);
    await fc.assert(fc.property(fc.jsonValue(), found), { seed: 1, numRuns: 500 });
  });

  test.each([
    `It is {"result":${oslo}}.`,
    `It is [${oslo}].`,
    `{"first":${oslo}`,
    `{"first":${oslo},"second":${oslo},"third":{"ci`,
    `[${oslo}`,
    `[${oslo},{"city":"Ber`,
    `[${oslo}, // and\n${oslo}, {"ci`,
    `{"a": oops, "b": "}", "c": ${oslo}, "d": "cut`,
    `{"a": oops ${oslo} }`,
    `{"a":"two\nlines }","b":${oslo}}`,
    `{result: ${oslo}}`,
    `{'result': ${oslo}`,
    `{"a":{"b":1}},"c":${oslo}}`,
    "I do not know [3].",
    "I do not know.\n[1, 2]",
    '```json\n{"town":"Oslo"}\n```\n[3]',
    'It is {"code":"```[1]```"}',
  ])("is not a fragment or a citation in %j", (text) => {
    expect(schemas.map((schema) => fits(schema, text))).toEqual([false, false, false]);
  });

  test.each([
    [numbers, "By [1, 2], the primes are [2, 3, 5] [4].", [2, 3, 5]],
    [numbers, "[]\nThere are none.", []],
    [{ items: { type: "string" } }, 'For {"n":1}: ["a"]', ["a"]],
    [numbers, "I do not know [3].", undefined],
    [numbers, "- [ ] Read grid[1, 2]", undefined],
    [numbers, '[1, "two"] Sources: [1, 2]', undefined],
    [{ properties: { city: { type: "string" } } }, 'Not {} but {"city":1}', undefined],
  ])("for the schema %j in %j is %j", async (schema, text, parsed) => {
    expect((await judge(schema, text)).parsed).toEqual(parsed);
  });

  test.each([
    ['{"city":1} Sources: [3]', /^\/city/],
    ['{"city":1} Sources: ["https://example.com/a/long/address"]', /^\/city/],
    ['For {"q":1} it is {"city":["Oslo"]}, by {"p":2}', /^\/city.*string/],
    ['```json\n{"city":1}\n```\nNot {"a much longer":"object"}', /^\/city/],
    ['By [3]: {"city":"Os', /cut off or not valid, near: {"city":"Os$/],
    ["I do not know [3].", /holds no valid JSON/],
  ])("is what the model is told about in %j", async (text, error) => {
    for (const schema of schemas) expect((await judge(schema, text)).errors).toEqual([expect.stringMatching(error)]);
  });

  test.each(["[", "{", "}", '"', "'", '["', '{"', "{[", '{"a":', '{"a":x} ', "{a: ", "{'", "[3] ", '{"a":1} ', ', "'])(
    "is found after 10 MB of %j",
    (noise) => {
      expect(fits(untyped, `${noise.repeat(1e7 / noise.length)} It is ${oslo}.`)).toBe(true);
    },
  );

  test("is found right after a run of brackets, and after many other values", () => {
    const others = Array.from({ length: 300_000 }, (_, id) => `{"id":${id}}`).join(" ");
    expect([fits(untyped, "[".repeat(1e6) + oslo), fits(untyped, others + oslo)]).toEqual([true, true]);
  });
});
