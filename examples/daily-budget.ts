// Gives each user a hard cap for the day. With REDIS_URL set, all your processes share it, and it outlives them.

import { createOpenAI } from "@ai-sdk/openai";
import { generateText } from "ai";
import { afterNTurns, createBudget } from "loopstop";
import { guard } from "loopstop/ai-sdk";
import { redisStore } from "loopstop/redis";
import { createClient } from "redis";
import { scripted } from "./support/scripted.ts";

const model = createOpenAI(scripted("answer")).chat("gpt-4o");

const url = process.env.REDIS_URL;
const redis = url ? await createClient({ url }).connect() : undefined;
const store = redis && redisStore(redis);

async function ask(userId: string, prompt: string): Promise<void> {
  // Budgets with the same key and store share their money, so each request can make its own.
  const budget = createBudget({ usd: 0.05, key: `user:${userId}`, period: "day", store });
  const guarded = guard(afterNTurns(10), { budget });

  // A budget reserves a call's worst cost beforehand, and an output limit keeps that small.
  const result = await generateText(guarded.wrap({ model, prompt, maxOutputTokens: 2000 }));

  const { stoppedBy, message } = await guarded.outcome(result);
  const { spentUsd } = await budget.status();
  console.log(`user ${userId}, $${spentUsd.toFixed(4)} spent today: ${stoppedBy === "budget" ? message : result.text}`);
}

for (const userId of ["1", "1", "1", "1", "1", "2"]) await ask(userId, "How do solid-state batteries work?");

await redis?.close();
