import type { Usage } from "loopstop";
import { type Place, pricesAt, show } from "#core";
import { searchCost, tokenCost } from "./cost.ts";
import type { Counts, Model, Reply } from "./facts.ts";
import { type OwnPrices, type Prices, readPrices } from "./prices.ts";
import { attemptsAfter, isClaude, speedOf } from "./providers/anthropic.ts";
import { BILL_DROPPED, isOpenRouterId } from "./providers/openrouter.ts";
import { inTurn, type Quote, quoteOf } from "./quote.ts";
import { type Reading, readReply } from "./read-reply.ts";
import type { Request } from "./request.ts";
import { findModel, ownTariff, type Tariff } from "./resolve.ts";
import { ADD_PRICE, possibleTariffs, tariffOf } from "./tariffs.ts";
import { roundUsd } from "./values.ts";

/** A call that is about to be made. */
export interface Call {
  model: Model;
  /** The model that served this one's last call. */
  servedId?: string | undefined;
  /** Models that a router may answer with in its place. */
  fallbackIds?: readonly string[] | undefined;
  /** Its messages, tools and settings. Without them, the bound allows for audio and for 1-hour cache writes. */
  request?: Request | undefined;
}

/** The bound on a call's cost, or why it has none. */
export interface Quoted {
  quote: Quote | undefined;
  unpriced?: string | undefined;
}

/** Prices calls by the user's prices and then the tables. Neither method throws. */
export interface Pricer {
  readonly hasOwnPrices: boolean;
  usage(reply: Reply): Usage;
  quote(call: Call): Quoted;
}

type Cost = Pick<Usage, "costUsd" | "missing">;

const NO_MODEL =
  "the reply names no model, so it has no price; use a client that reports its model, or give the option `model`";

const unreadable = (id: string | undefined, error: unknown) =>
  `the table's price for ${show(id)} cannot be read (${error}); ${ADD_PRICE}`;

function noUsage(id: string | undefined): string {
  const reply = id ? `the reply of ${show(id)}` : "the model's reply";
  return `${reply} has no token counts; have the client ask for them (in a stream, \`includeUsage: true\` in the AI SDK or \`streamUsage: true\` in LangChain)`;
}

function listCost(own: OwnPrices, reading: Reading, { servedId, at, takesModel }: Reply): Cost {
  const { model, inferences, searches, service } = reading;
  let usd = searches.web || searches.file ? searchCost(searches, findModel(model, servedId)) : 0;
  for (const counts of inferences) {
    if (counts.isFree) continue;
    // A fallback that answers is the served model, and still not one that the user's price for the first stands for.
    const isOther = counts.model !== undefined && (counts.model !== servedId || counts.role === "fallback_message");
    const terms = counts.role ? { ...service, speed: speedOf(counts, inferences, service, model.service) } : service;
    const tariff = isOther
      ? tariffOf(own, { ...model, id: counts.model }, undefined, terms, counts, at)
      : tariffOf(own, model, servedId, terms, counts, at);
    const isNameless = !(counts.model ?? servedId ?? model.id);
    if (typeof tariff === "string") return { missing: isNameless && takesModel ? NO_MODEL : tariff };
    usd += tokenCost(tariff, counts, at);
  }
  return { costUsd: roundUsd(usd) };
}

function sum(inferences: readonly Counts[], side: "input" | "output"): number | undefined {
  if (!inferences.length || inferences.some((counts) => counts[side] === undefined)) return undefined;
  return inferences.reduce((total, counts) => total + (counts[side] ?? 0), 0);
}

function usageOfReply(own: OwnPrices, reply: Reply): Usage {
  const reading = readReply(reply);
  const id = reply.servedId ?? reply.model.id;
  const inputTokens = sum(reading.inferences, "input");
  const outputTokens = sum(reading.inferences, "output");
  const usage: Usage = {};
  if (inputTokens !== undefined) usage.inputTokens = inputTokens;
  if (outputTokens !== undefined) usage.outputTokens = outputTokens;
  if (reading.billedUsd !== undefined) usage.costUsd = roundUsd(reading.billedUsd);
  if (inputTokens === undefined || outputTokens === undefined) return { ...usage, missing: noUsage(id) };
  if (usage.costUsd !== undefined) return usage;
  if (isOpenRouterId(reply.idWithoutBody) && !ownTariff(own, reply.servedId, reply.model.id))
    return { ...usage, missing: BILL_DROPPED };
  try {
    return Object.assign(usage, listCost(own, reading, reply));
  } catch (error) {
    return { ...usage, missing: unreadable(id, error) };
  }
}

function quoteOfCall(own: OwnPrices, { model, servedId, fallbackIds = [], request }: Call): Quoted {
  let unpriced: string | undefined;
  const anyOf = (byModel: (Tariff[] | string)[]) => {
    unpriced ??= byModel.find((one) => typeof one === "string");
    return quoteOf(byModel.filter((one) => typeof one !== "string").flat(), request);
  };
  const fallback = (id: string, speed: string | undefined) =>
    possibleTariffs(own, "fallback model", { ...model, id, service: { ...model.service, speed } });
  try {
    // The last call may have been served by a cheaper stand-in for the model that is asked for.
    const isKnown = ownTariff(own, model.id) ?? findModel(model, undefined)?.listing;
    const asked = servedId && isKnown && !ownTariff(own, servedId) ? possibleTariffs(own, "model", model) : [];
    const first = anyOf([
      possibleTariffs(own, "model", model, servedId),
      typeof asked === "string" ? [] : asked,
      ...fallbackIds.map((id) => fallback(id, model.service?.speed)),
    ]);
    const claude = [model.id, servedId, ...fallbackIds].find((id) => id && isClaude(id.toLowerCase()));
    const later = attemptsAfter(claude ?? "", model.service ?? {}).map(({ ids, speed, limit }) => ({
      quote: anyOf(ids.map((id) => fallback(id, speed))),
      limit,
    }));
    if (unpriced) return { quote: undefined, unpriced };
    return { quote: later.length ? inTurn([{ quote: first }, ...later]) : first };
  } catch (error) {
    return { quote: undefined, unpriced: unreadable(servedId ?? model.id, error) };
  }
}

/** Validates `prices`, naming them `where` in an error. Look-ups are shared by all pricers, so one is cheap to make. */
export function createPricer(prices: Prices | undefined, where: string): Pricer {
  const own = readPrices(prices, where);
  const pricer: Pricer = {
    hasOwnPrices: own.size > 0,
    usage: (reply) => usageOfReply(own, reply),
    quote: (call) => quoteOfCall(own, call),
  };
  if (prices) pricers.set(prices, pricer);
  return pricer;
}

const pricers = /* @__PURE__ */ new WeakMap<object, Pricer>();

/** The pricer of the nearest run that has prices of its own. */
export function pricerAt(place: Place): Pricer {
  const prices = pricesAt(place) as Prices | undefined;
  return (prices && pricers.get(prices)) ?? createPricer(prices, "prices");
}
