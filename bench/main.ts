// Usage: npm run bench [-- name…]
import { execFileSync } from "node:child_process";
import { benchAdapters } from "./adapters.ts";
import { benchBudget } from "./budget.ts";
import { benchCore } from "./core.ts";
import { benchLimiters } from "./limiters.ts";
import { benchPostgres } from "./postgres.ts";
import { benchPrices } from "./prices.ts";
import { benchRedis } from "./redis.ts";
import { benchReplay } from "./replay.ts";
import { benchSize } from "./size.ts";
import { benchStream } from "./stream.ts";

const BENCHMARKS = new Map([
  ["core", benchCore],
  ["size", benchSize],
  ["limiters", benchLimiters],
  ["adapters", benchAdapters],
  ["stream", benchStream],
  ["budget", benchBudget],
  ["prices", benchPrices],
  ["redis", benchRedis],
  ["postgres", benchPostgres],
  ["replay", benchReplay],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...BENCHMARKS.keys()];
for (const name of names) {
  const benchmark = BENCHMARKS.get(name);
  if (!benchmark) throw new Error(`there is no benchmark "${name}"; there are ${[...BENCHMARKS.keys()].join(", ")}`);
  // One's heap and global hooks would slow the next, so each has a process of its own.
  if (names.length > 1) execFileSync(process.execPath, [import.meta.filename, name], { stdio: "inherit" });
  else await benchmark();
}
