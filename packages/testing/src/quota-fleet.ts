import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { scriptedProvider, searchesForever } from "./provider.ts";
import type { Job } from "./quota-worker.ts";
import { HOST, listen } from "./server.ts";

const WORKER = fileURLToPath(new URL("quota-worker.ts", import.meta.url));
const PRICE = { input: 15, output: 60 };

export interface Call {
  worker: number;
  user: number;
  microUsd: number;
}

export interface FleetOptions {
  /** One for each worker. */
  jobs: Pick<Job, "users" | "org" | "keepsNothingBack">[];
  /** How many tokens the provider writes for its nth request, if the limit allows. */
  outputOf(n: number): number;
  /** Called when a call has been billed, and is not answered yet. */
  onCall?(call: Call, fleet: Fleet): void;
}

export interface Fleet {
  /** The provider's bill. It is kept here, so it outlives a worker. */
  calls: Call[];
  kill(worker: number): void;
  /** For each worker, whether all its callers were stopped by a budget. A worker lives on until the test ends. */
  finished: Promise<boolean[]>;
}

/** Starts a provider on loopback, and workers that all begin to call it at the same moment. */
export async function startFleet({ jobs, outputOf, onCall }: FleetOptions): Promise<Fleet> {
  const calls: Call[] = [];
  const provider = scriptedProvider(async (request) => {
    const [worker, user] = request.body.messages[0].content.split(" ").map(Number);
    const usage = { input: 10, output: Math.min(outputOf(request.n), request.outputLimit ?? Infinity) };
    const call = { worker, user, microUsd: usage.input * PRICE.input + usage.output * PRICE.output };
    calls.push(call);
    onCall?.(call, fleet);
    await sleep(5 + ((request.n * 17) % 60));
    return { ...(await searchesForever(request)), usage };
  });
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => "");
    // Its worker was killed as it sent it.
    if (!body) return;
    const reply = await provider.fetch(`http://${HOST}${request.url}`, { method: "POST", body });
    response.writeHead(reply.status, { "content-type": "application/json" }).end(await reply.text());
  });
  server.keepAliveTimeout = 0;
  onTestFinished(() => server.close().closeAllConnections());
  const providerUrl = `http://${HOST}:${await listen(server)}/v1`;

  const workers = jobs.map((part, worker) => {
    const job: Job = { ...part, worker, providerUrl, prices: { "gpt-dear": PRICE } };
    const child = spawn(process.execPath, [WORKER, JSON.stringify(job)], { stdio: ["pipe", "pipe", "inherit"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    return { child, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
  });
  await Promise.all(workers.map(({ lines }) => lines.next()));
  for (const { child } of workers) child.stdin.write("go\n");
  const fleet: Fleet = {
    calls,
    kill: (worker) => void workers[worker]?.child.kill("SIGKILL"),
    finished: Promise.all(workers.map(async ({ lines }) => (await lines.next()).value === "done")),
  };
  return fleet;
}
