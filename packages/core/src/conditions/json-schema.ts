import type { Ajv, ErrorObject, ValidateFunction } from "ajv";
import { LoopstopError } from "../error.ts";
import { refuse } from "../validate.ts";
import { createAjv, type Draft } from "./ajv/create.ts";
import type { Fit } from "./schema.ts";

type JsonSchema = Record<string, unknown>;

const DRAFTS: Draft[] = ["2020-12", "draft-07"];

/** Stops at the first error. Going on would follow every wrong branch of a recursive `anyOf`, in exponential time. */
function compileVerdict(ajv: Ajv, schema: JsonSchema): ValidateFunction {
  // For these two keywords' sake, 2020-12 also tries the branches after the one that fits.
  if (!/"unevaluated(Items|Properties)"/.test(JSON.stringify(schema))) {
    ajv.opts.unevaluated = false;
  }
  return ajv.compile(schema);
}

/** The keywords that can take more than linear time, and those whose verdict rests on what these find. */
const COSTLY =
  "$ref $dynamicRef $recursiveRef pattern anyOf oneOf not if contains unevaluatedItems unevaluatedProperties";

/** Finds all errors but those of costly keywords. Leaving these out only allows more, so each error is a true one. */
function compileSurvey(ajv: Ajv, schema: JsonSchema): ValidateFunction {
  const byPattern = JSON.stringify(schema).includes('"patternProperties"');
  for (const keyword of [...COSTLY.split(" "), ...(byPattern ? ["patternProperties", "additionalProperties"] : [])]) {
    ajv.removeKeyword(keyword);
  }
  return ajv.compile(schema);
}

/** A survey makes an object for every error, where a verdict may have read only the first item. */
const MAX_SURVEYED_LENGTH = 50_000;

function fitOf(draft: Draft, unicodeRegExp: boolean, schema: JsonSchema): Fit {
  const verdict = compileVerdict(createAjv(draft, { unicodeRegExp }), schema);
  const surveyOptions = { allErrors: true, strictSchema: false, validateSchema: false };
  let survey: ValidateFunction | undefined;
  return (value) => {
    if (verdict(value)) return { value };
    const first = verdict.errors ?? [];
    return {
      rightType: first.some(({ instancePath, keyword }) => instancePath || !/^(type|anyOf|oneOf)$/.test(keyword)),
      *errors() {
        // Of a union's branches, the one that got furthest is likely the one that was meant.
        for (const error of first.toSorted((a, b) => b.instancePath.length - a.instancePath.length)) yield say(error);
        if (JSON.stringify(value).length > MAX_SURVEYED_LENGTH) return;
        survey ??= compileSurvey(createAjv(draft, surveyOptions), schema);
        if (!survey(value)) yield* (survey.errors ?? []).map(say);
      },
    };
  };
}

export function jsonSchemaFit(schema: boolean | JsonSchema, where: string): Fit {
  const { $schema: draft, ...rest } = typeof schema === "boolean" ? { $schema: undefined, allOf: [schema] } : schema;
  if (rest.$async) refuse(`${where}.$async`, "absent, since conditions are synchronous", rest.$async);
  const drafts = DRAFTS.filter((one) => draft === undefined || String(draft).includes(`/${one}/`));
  if (!drafts.length) refuse(`${where}.$schema`, "the address of draft-07 or of 2020-12", draft);

  // A schema that names no draft is read as the first under which it is valid. A pattern such as `\-` is valid only
  // without the Unicode flag.
  let cause: unknown;
  for (const [readAs, unicodeRegExp] of [true, false].flatMap((flag) => drafts.map((one) => [one, flag] as const))) {
    try {
      return fitOf(readAs, unicodeRegExp, rest);
    } catch (error) {
      cause ??= error;
    }
  }
  const problem =
    cause instanceof EvalError
      ? "is a JSON Schema, and this runtime forbids the code generation that those need; use a Standard Schema, such as Zod"
      : `is not a valid JSON Schema: ${(cause as Error).message}`;
  throw new LoopstopError(`${where} ${problem}`, { cause });
}

function say({ instancePath, message, params }: ErrorObject): string {
  const detail = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  return `${instancePath || "the value"} ${message}${detail === undefined ? "" : `: ${JSON.stringify(detail)}`}`;
}
