import { stripVTControlCharacters, styleText } from "node:util";
import type { Outcome, TurnState } from "loopstop";
import type { Endpoint } from "./endpoint.ts";
import type { Policy } from "./policy.ts";
import { SEARCH } from "./task.ts";

const ACTION_WIDTH = 44;

const dim = (text: string) => styleText("dim", text);
const bold = (text: string) => styleText("bold", text);

export function printIntro({ model, place }: Endpoint, { source, priced }: Policy): void {
  console.log(`\n${bold("A research agent that would never stop by itself, under one policy:")}\n`);
  console.log(`  const stop = ${styleText("cyan", source)};\n`);
  printNote(`Model: ${model}, ${place}.`);
  if (priced) return;
  printNote("It has no known price, so a token limit stands in for the cost limit. To give it one,");
  printNote("set OPENAI_INPUT_PRICE and OPENAI_OUTPUT_PRICE, in dollars per million tokens.");
}

export function printHeading(framework: string, adapter: string): void {
  console.log(`\n${bold(framework)}  ${styleText("cyan", adapter)}`);
  console.log(dim(row("turn", "action", "tokens", "cost so far")));
}

export function printTurn(state: TurnState): void {
  const tokens = state.tokensUsed?.toLocaleString("en-US") ?? "unknown";
  const cost = state.costUsd === null ? "unknown" : `$${state.costUsd.toFixed(4)}`;
  console.log(row(String(state.turn), fit(actionOf(state)), tokens, cost));
}

export function printOutcome({ stoppedBy, goalMet, message }: Outcome): void {
  const verdict = stoppedBy ? `Stopped by ${stoppedBy}` : "No condition was met";
  console.log(`  ${styleText(["bold", goalMet ? "green" : "yellow"], verdict)}: ${message}`);
}

function printNote(note: string): void {
  console.log(`  ${dim(note)}`);
}

export function printFailure(error: unknown): void {
  const label = styleText("red", "The demo failed:", { stream: process.stderr });
  console.error(`\n${label} ${error instanceof Error ? error.message : error}`);
}

function row(turn: string, action: string, tokens: string, cost: string): string {
  return `  ${turn.padStart(4)}  ${action.padEnd(ACTION_WIDTH)} ${tokens.padStart(8)}  ${cost.padStart(11)}`;
}

function actionOf({ toolCalls, response }: TurnState): string {
  const calls = toolCalls.map(({ name, input }) => `${name}: ${SEARCH.schema.safeParse(input).data?.query ?? "?"}`);
  return calls.join(", ") || `reply: ${response}`;
}

/** A live model's text can be of any length, and can hold line breaks or escape codes. */
function fit(text: string): string {
  const line = stripVTControlCharacters(text).replace(/\s+/g, " ");
  return line.length > ACTION_WIDTH ? `${line.slice(0, ACTION_WIDTH - 1)}…` : line;
}
