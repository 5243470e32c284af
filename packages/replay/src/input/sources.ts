import { accessSync, constants, createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Notes } from "../notes.ts";
import type { Bytes } from "./bytes.ts";

export interface Source {
  name: string;
  /** Zero for a pipe. */
  size: number;
  open(): Bytes;
}

const CHUNK = 1 << 18;

/** A system's error in its own words, without the code and the path. */
export function causeOf(error: unknown): string {
  const { errno, syscall, message } = error as NodeJS.ErrnoException;
  return (syscall && getSystemErrorMap().get(errno ?? 0)?.[1]) || message;
}

/**
 * Each file once, however many paths lead to it. In a folder, hidden files and the command's `own` are passed over.
 * `unreadable` says which of `paths` themselves cannot be read.
 */
export function sourcesOf(
  paths: readonly string[],
  own: readonly string[],
  stdin: Bytes,
  notes: Notes,
): { sources: Source[]; unreadable: string[] } {
  const unreadable: string[] = [];
  const sources = new Map<string, Source>();
  const folders = new Set<string>();

  function visit(name: string, isNamed: boolean): void {
    try {
      if (isNamed) accessSync(name, constants.R_OK);
      const stats = statSync(name);
      if (stats.isDirectory()) {
        const real = realpathSync(name);
        if (folders.has(real)) return;
        folders.add(real);
        for (const entry of readdirSync(name).sort()) if (!entry.startsWith(".")) visit(join(name, entry), false);
      } else if (isNamed || (stats.isFile() && !own.some((path) => resolve(path) === resolve(name)))) {
        const key = stats.isFile() ? realpathSync(name) : name;
        const highWaterMark = Math.min(CHUNK, stats.size || CHUNK);
        const open = () => createReadStream(name, { highWaterMark });
        if (!sources.has(key)) sources.set(key, { name, size: stats.size, open });
      }
    } catch (error) {
      notes.add(name, `cannot be read: ${causeOf(error)}`);
      if (isNamed) unreadable.push(`${name} cannot be read: ${causeOf(error)}`);
    }
  }

  for (const path of paths) {
    if (path === "-") sources.set(path, { name: "standard input", size: 0, open: () => stdin });
    else visit(path, true);
  }
  return { sources: [...sources.values()], unreadable };
}
