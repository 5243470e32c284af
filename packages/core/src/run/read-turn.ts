import { toBalance } from "../conditions/balance.ts";
import type { Turn } from "../types.ts";
import { amount, isObject, isPromise, oneOf, refuse } from "../validate.ts";

const status = /* @__PURE__ */ oneOf("ok", "error", "denied", "pending");

/** Checks a turn that a user wrote. A number that is absent or NaN is no mistake: it was not measured. */
export function readTurn(turn: unknown, where: string): Turn {
  if (!isObject(turn) || Array.isArray(turn) || isPromise(turn)) refuse(where, "a Turn object", turn);
  for (const key of ["inputTokens", "outputTokens", "costUsd"]) {
    if (!Number.isNaN(turn[key] ?? Number.NaN)) amount(turn[key], `${where}.${key}`);
  }
  for (const key of ["text", "reasoning"]) {
    if (typeof (turn[key] ?? "") !== "string") refuse(`${where}.${key}`, "a string", turn[key]);
  }
  for (const key of ["invalid", "shown"]) {
    if (!Array.isArray(turn[key] ?? [])) refuse(`${where}.${key}`, "a list", turn[key]);
  }
  if (toBalance(turn.balance ?? 0) === undefined) refuse(`${where}.balance`, "whole micro-units", turn.balance);
  const calls = turn.toolCalls ?? [];
  if (!Array.isArray(calls)) refuse(`${where}.toolCalls`, "a list", calls);
  for (const [index, call] of calls.entries()) {
    if (typeof call?.name !== "string") refuse(`${where}.toolCalls[${index}].name`, "a string", call?.name);
    status(call.status, `${where}.toolCalls[${index}].status`);
  }
  return turn;
}
