// A process with 50 callers that spend one budget until it refuses them. It prints a line for each paid call.

import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { createClient } from "redis";
import { type BudgetOptions, type BudgetStore, createBudget } from "../../../dist/joined/core.js";
import { redisStore } from "../../../dist/joined/redis.js";
import { withClock } from "./with-clock.ts";

export interface Job {
  url: string;
  library: "ioredis" | "node-redis";
  budget: Pick<BudgetOptions, "usd" | "period" | "holdTtlMs">;
  /** A key on the server that holds the time, in place of its clock. */
  clockKey?: string;
  /** Each caller makes one call, at the worst cost, and then never settles. */
  hangs?: boolean;
}

export interface Bill {
  cents: number;
  resetsAt?: number;
}

const job: Job = JSON.parse(process.argv[2] ?? "");
const client = job.library === "ioredis" ? new Redis(job.url) : createClient({ url: job.url });
client.on("error", () => {});
if (!(client instanceof Redis)) await client.connect();
const redis = redisStore(job.clockKey ? withClock(client, () => `redis.call('GET', '${job.clockKey}')`) : client);

// Each caller reserves an amount of its own, by which it can look up the period that granted it.
const periods = new Map<bigint | undefined, number | undefined>();
const store: BudgetStore = {
  ...redis,
  async reserve(account, reservation) {
    const answer = await redis.reserve(account, reservation);
    periods.set(answer.granted, answer.resetsAt);
    return answer;
  },
};
const budget = createBudget({ ...job.budget, store });

async function retried<T>(call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await call();
    } catch {
      await sleep(50);
    }
  }
}

async function caller(index: number): Promise<void> {
  const units = 400_000_000 + (job.clockKey ? index : 0);
  for (let call = index; ; call++) {
    const hold = await retried(() => budget.reserve(units / 1e10));
    if (!hold) return;
    const bill: Bill = { cents: job.hangs ? 4 : 1 + (call % 4), resetsAt: periods.get(BigInt(units)) };
    console.log(JSON.stringify(bill));
    await sleep(job.hangs ? 60_000 : call % 5);
    await retried(() => hold.settle(bill.cents / 100));
  }
}

await Promise.all(Array.from({ length: 50 }, (_, index) => caller(index)));
if (client instanceof Redis) client.disconnect();
else client.destroy();
