import { _, Ajv, type ErrorObject, type Options, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { LoopstopError } from "../error.ts";
import { refuse } from "../validate.ts";
import { addFormats } from "./formats.ts";
import type { Fit } from "./schema.ts";
import { uniqueItems } from "./unique-items.ts";

// Unknown keywords and formats are refused. ajv's other strict checks refuse schemas that are valid.
const AJV_OPTIONS: Options = {
  strictTypes: false,
  strictTuples: false,
  allowMatchingProperties: true,
  ownProperties: true,
  keywords: ["$anchor"],
  // So that 19.99 is a multiple of 0.01.
  multipleOfPrecision: 6,
  // The drafts define these, and ajv-formats has no check for them.
  formats: { iri: true, "iri-reference": true, "idn-email": true, "idn-hostname": true },
  logger: false,
};

type JsonSchema = Record<string, unknown>;

/** Unless it collects all errors, ajv skips `contains` and `uniqueItems` for a list that is shorter than its tuple. */
function checkPastShortTuples(ajv: Ajv, keyword: string): void {
  const definition = ajv.getKeyword(keyword);
  if (typeof definition !== "object" || !("code" in definition)) return;
  const { code } = definition;
  definition.trackErrors = true;
  definition.code = (context) => {
    context.gen.block(() => code(context));
    context.ok(_`${context.errsCount} === errors`);
  };
}

function createAjv(Draft: typeof Ajv, options: Options): Ajv {
  const ajv = new Draft({ ...AJV_OPTIONS, ...options });
  addFormats(ajv);
  ajv.removeKeyword("uniqueItems").addKeyword(uniqueItems);
  for (const keyword of ["items", "prefixItems"]) checkPastShortTuples(ajv, keyword);
  return ajv;
}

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

function fitOf(Draft: typeof Ajv, unicodeRegExp: boolean, schema: JsonSchema): Fit {
  const verdict = compileVerdict(createAjv(Draft, { unicodeRegExp }), schema);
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
        survey ??= compileSurvey(createAjv(Draft, surveyOptions), schema);
        if (!survey(value)) yield* (survey.errors ?? []).map(say);
      },
    };
  };
}

export function jsonSchemaFit(schema: boolean | JsonSchema, where: string): Fit {
  const { $schema: draft, ...rest } = typeof schema === "boolean" ? { $schema: undefined, allOf: [schema] } : schema;
  if (rest.$async) refuse(`${where}.$async`, "absent, since conditions are synchronous", rest.$async);
  const drafts = [Ajv2020, Ajv].filter(
    (_, index) => draft === undefined || String(draft).includes(index ? "/draft-07/" : "/2020-12/"),
  );
  if (!drafts.length) refuse(`${where}.$schema`, "the address of draft-07 or of 2020-12", draft);

  // A schema that names no draft is read as the first under which it is valid. A pattern such as `\-` is valid only
  // without the Unicode flag.
  let cause: unknown;
  for (const [Draft, unicodeRegExp] of [true, false].flatMap((flag) => drafts.map((one) => [one, flag] as const))) {
    try {
      return fitOf(Draft, unicodeRegExp, rest);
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
