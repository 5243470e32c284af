import { isObject } from "#core";
import { type Fields, fieldsOf, itemsOf, nameOf } from "#pricing";
import { readAttributes } from "./conventions.ts";
import { attributesOf } from "./otlp-attributes.ts";
import type { Reader } from "./span.ts";
import { type Attributes, hexOf, idOf } from "./values.ts";

const ERROR_CODES: unknown[] = [2, "2", "STATUS_CODE_ERROR", "ERROR"];

const msOf = (nanoseconds: unknown): number =>
  isObject(nanoseconds) ? Number.NaN : Number(nanoseconds ?? Number.NaN) / 1e6;

function errorOf({ status, events }: Fields, type: unknown): string | undefined {
  const { code, message } = fieldsOf(status);
  if (!ERROR_CODES.includes(code) && type === undefined) return undefined;
  const exception = itemsOf(events).findLast(({ name }) => name === "exception");
  return nameOf(message) ?? nameOf(attributesOf(exception?.attributes).get("exception.message")) ?? nameOf(type) ?? "";
}

/**
 * Two spans of one name are never taken for one call. But OpenLLMetry gives LangChain's span and the client's the same
 * name. Only one of those has the response's id, so the name is made to tell that.
 */
function callNameOf(name: unknown, attributes: Attributes): string | undefined {
  return attributes.has("gen_ai.response.id") ? nameOf(name) : nameOf(name)?.concat(" (no id)");
}

/** A span of OTLP's JSON, with its fields in either of protobuf's spellings. */
export const readOtlp: Reader = (record, add) => {
  const [traceId, id] = [idOf(record.traceId ?? record.trace_id), idOf(record.spanId ?? record.span_id)];
  if (!traceId || !id || "body" in record || "timeUnixNano" in record) return false;
  const parent = idOf(record.parentSpanId ?? record.parent_span_id);
  const attributes = attributesOf(record.attributes);
  const { kind, call, tool, error } = readAttributes(attributes, record.name);
  add(hexOf(traceId), {
    id: hexOf(id),
    parent: parent && hexOf(parent),
    kind,
    start: msOf(record.startTimeUnixNano ?? record.start_time_unix_nano),
    end: call || tool ? msOf(record.endTimeUnixNano ?? record.end_time_unix_nano) : Number.NaN,
    name: kind === "model" ? callNameOf(record.name, attributes) : nameOf(record.name),
    call,
    tool,
    error: error ?? errorOf(record, attributes.get("error.type")),
  });
  return true;
};
