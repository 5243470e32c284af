import type { BudgetAccount } from "loopstop";
import { periodName } from "#core";

/**
 * JSON in plain ASCII, which a database in any encoding stores as it is. A NUL or a lone surrogate has no other form
 * there.
 */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function ledgerName(account: BudgetAccount): string {
  return `${periodName(account)}:${asciiJson(account.key).slice(1, -1)}`;
}
