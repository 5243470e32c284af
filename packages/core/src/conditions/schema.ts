import { isObject, isPromise, refuse, withinDepth } from "../validate.ts";
import { jsonSchemaFit } from "./json-schema.ts";

/** A schema of Zod, Valibot, ArkType or any other library that follows Standard Schema. */
export interface StandardSchema {
  readonly "~standard": { readonly validate: (value: unknown) => StandardResult | Promise<StandardResult> };
}

interface StandardResult {
  readonly value?: unknown;
  readonly issues?:
    | readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] | undefined }[]
    | undefined;
}

/** A JSON Schema (draft-07 or 2020-12) or a Standard Schema. */
export type Schema = StandardSchema | object | boolean;

export interface Misfit {
  /** Whether the value is at least of the type that the schema asks for. */
  rightType: boolean;
  /** What is wrong, the most telling first. Only a reminder needs these, so they are made on demand. */
  errors(): Iterable<string>;
}

/** Gives the value as the schema reads it, or what is wrong with it. */
export type Fit = (value: unknown) => { value: unknown; errors?: undefined } | Misfit;

export function isStandard(schema: unknown): schema is StandardSchema {
  return "~standard" in Object(schema);
}

export function compileSchema(schema: unknown, where: string): Fit {
  if (isStandard(schema)) return standardFit(schema, where);
  if (typeof schema !== "boolean" && (!isObject(schema) || Array.isArray(schema))) {
    refuse(where, "a JSON Schema or a Standard Schema", schema);
  }
  checkJson(schema, where, 0);
  // Servers build their conditions for each request, and compiling takes milliseconds.
  const source = JSON.stringify(schema);
  const fit = compiled.get(source) ?? jsonSchemaFit(JSON.parse(source), where);
  if (compiled.size >= MAX_COMPILED) compiled.clear();
  compiled.set(source, fit);
  return fit;
}

const MAX_COMPILED = 100;
const compiled = new Map<string, Fit>();

function checkJson(value: unknown, where: string, depth: number): void {
  if (typeof value === "function" || typeof value === "bigint") refuse(where, "JSON", value);
  if (!isObject(value)) return;
  withinDepth(depth, where);
  for (const [key, inner] of Object.entries(value)) checkJson(inner, `${where}.${key}`, depth + 1);
}

function standardFit(schema: StandardSchema, where: string): Fit {
  return (value) => {
    const result = schema["~standard"].validate(value);
    if (isPromise(result)) {
      return refuse(`the result of ${where}`, "synchronous (do async work in `extend`)", result);
    }
    const { issues } = result;
    if (!issues) return { value: result.value };
    return {
      rightType: issues.some(({ path }) => path?.length),
      *errors() {
        for (const { path = [], message } of issues) {
          const steps = path.map((step) => `/${String(typeof step === "object" ? step.key : step)}`);
          yield `${steps.join("") || "the value"}: ${message}`;
        }
      },
    };
  };
}
