import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server as Listener } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const HOST = "127.0.0.1";

/** A server's process, on a loopback port and in a directory of its own. */
export interface Server {
  host: string;
  port: number;
  /** All that it has printed since it last started. */
  log(): string;
  /** Ends the server as a crash would, and keeps its files. */
  kill(): Promise<void>;
  /** Starts it again on the same port and files. */
  start(): Promise<void>;
  /** Ends the server and removes its files. */
  stop(): Promise<void>;
}

export interface Launch {
  program: string;
  args: string[];
  /** What it prints once it serves. */
  ready: string;
  /** The signal that ends it at once. */
  crash: NodeJS.Signals;
  user?: { uid: number; gid: number } | undefined;
}

/** Whether `program` runs. If not, this says that `what` is skipped, or throws when `variable` is set. */
export function isInstalled(program: string, variable: string, what: string): boolean {
  if (spawnSync(program, ["--version"]).status === 0) return true;
  if (process.env[variable])
    throw new Error(`${variable} is set, but ${program} is not on the PATH (needed by ${what})`);
  // Not through the console, which a test runner may hide for a file whose tests are all skipped.
  process.stderr.write(`Skipped ${what}: ${program} is not on the PATH.\n`);
  return false;
}

export async function startServer(prepare: (port: number, dir: string) => Promise<Launch>): Promise<Server> {
  for (let attempt = 1; ; attempt++) {
    const [port, dir] = [await freePort(), mkdtempSync(join(tmpdir(), "loopstop-server-"))];
    const server = control(await prepare(port, dir), port, dir);
    try {
      await server.start();
      return server;
    } catch (error) {
      await server.stop();
      // Another process can take a port between the look and the start.
      if (attempt === 5) throw error;
    }
  }
}

function control({ program, args, ready, crash, user }: Launch, port: number, dir: string): Server {
  let child: ChildProcess | undefined;
  let log = "";
  const killNow = () => child?.kill(crash);

  async function kill(): Promise<void> {
    process.off("exit", killNow);
    if (child && child.exitCode === null && killNow()) await once(child, "exit");
    child = undefined;
  }

  return {
    host: HOST,
    port,
    log: () => log,
    kill,
    async start() {
      const started = spawn(program, args, { ...user, cwd: dir, stdio: ["ignore", "pipe", "pipe"] });
      child = started;
      process.on("exit", killNow);
      await new Promise<void>((resolve, reject) => {
        log = "";
        started.on("error", reject).on("close", () => reject(new Error(`${program} ended:\n${log}`)));
        for (const stream of [started.stdout, started.stderr]) {
          stream.on("data", (chunk) => {
            log += chunk;
            if (log.includes(ready)) resolve();
          });
        }
      });
    },
    async stop() {
      await kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** Listens on a free loopback port, and gives its number. */
export async function listen(listener: Listener): Promise<number> {
  await once(listener.listen(0, HOST), "listening");
  const address = listener.address();
  if (!address || typeof address === "string") throw new Error("no port was given");
  return address.port;
}

export async function freePort(): Promise<number> {
  const listener = createServer();
  const port = await listen(listener);
  await once(listener.close(), "close");
  return port;
}
