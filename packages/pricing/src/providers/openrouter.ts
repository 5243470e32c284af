import { type Fields, fieldsOf, usdOf } from "../values.ts";

/** With one's own key, `cost` is only OpenRouter's fee, and the vendor bills the rest. */
export function openRouterBill(usage: Fields): number | undefined {
  const cost = usdOf(usage.cost);
  if (usage.is_byok !== true) return cost;
  const upstream = usdOf(fieldsOf(usage.cost_details).upstream_inference_cost);
  return upstream ? upstream + (cost ?? 0) : undefined;
}

/** OpenRouter passes a cancellation on. Only these vendors' models are never served by a host that goes on billing. */
export const routedStopsBilling = (id: string): boolean => /^(openai\/(?!gpt-oss)|x-ai\/)/.test(id);
