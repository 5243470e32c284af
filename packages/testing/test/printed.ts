import { format } from "node:util";
import { beforeEach, vi } from "vitest";

/** Keeps the console quiet in each test of the file. */
export function captureConsole() {
  beforeEach(() => {
    for (const level of ["warn", "error"] as const) vi.spyOn(console, level).mockImplementation(() => {});
  });
  const lines = (level: "warn" | "error") => vi.mocked(console[level]).mock.calls.map((values) => format(...values));
  return {
    /** The library's own. */
    warnings: () => lines("warn").filter((line) => line.startsWith("loopstop")),
    all: () => [...lines("warn"), ...lines("error")].join("\n"),
  };
}
