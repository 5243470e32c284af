// Scripted models behind a `fetch`, so that the real OpenAI clients run with no key and no network.

import { setTimeout } from "node:timers/promises";
import { type Reply, type Request, type Script, scriptedProvider } from "@loopstop/testing/provider";

const QUERIES = [
  "solid-state battery basics",
  "sulfide and oxide electrolytes",
  "lithium dendrite growth",
  "stack pressure in cells",
  "dry electrode coating",
  "pilot line yields",
  "cycle life in cold weather",
  "cost per kilowatt-hour",
];

const textOf = (history: Request["history"], role: string) =>
  history.filter((entry) => entry.role === role).map((entry) => JSON.stringify(entry.content));

/** Each call reads all that came before, so it costs more than the last. */
const usageAt = (turn: number, tokensPerTurn = 1500) => ({ input: turn * tokensPerTurn, output: 120 });

function search(turn: number, tokensPerTurn?: number): Reply {
  const round = Math.ceil(turn / QUERIES.length);
  const query = `${QUERIES[(turn - 1) % QUERIES.length]}${round > 1 ? `, page ${round}` : ""}`;
  return { calls: [["search", { query }]], usage: usageAt(turn, tokensPerTurn) };
}

/** Always finds one more thing to look up, and answers only when its tools are taken away. */
export const research: Script = ({ turn, toolsAllowed }) =>
  toolsAllowed
    ? search(turn)
    : { text: "From what I found so far: the cells work, but yields and cost hold them back.", usage: usageAt(turn) };

const supervise: Script = ({ turn, history }) => {
  if (turn === 1) return { calls: ["chemistry", "patents", "factories"].map((topic) => ["delegate", { topic }]) };
  const reports = textOf(history, "tool");
  const delivered = reports.filter((report) => report.includes("Findings")).length;
  return { text: `${delivered} of ${reports.length} workers delivered findings. SYNTHESIS COMPLETE` };
};

/** Hands out one topic after another, and sums up only when its tools are taken away. */
const lead: Script = ({ turn, toolsAllowed }) =>
  toolsAllowed
    ? { calls: [["delegate", { topic: QUERIES[(turn - 1) % QUERIES.length] }]] }
    : { text: "From the reports so far: the cells work, but yields and cost hold them back." };

/** One topic is soon done, one has long documents, and any other has no end. */
const work: Script = ({ turn, history }) => {
  const [topic = ""] = textOf(history, "user");
  if (topic.includes("chemistry") && turn === 3) {
    return { calls: [["submit_findings", { findings: "Sulfides conduct best, but react with moist air." }]] };
  }
  return search(turn, topic.includes("patents") ? 20_000 : 500);
};

/** Gets two fields wrong, and mends each only once it has been told of it. */
const extract: Script = ({ history }) => {
  const feedback = textOf(history, "user").slice(1).join();
  const total = feedback.includes("total") ? 1280.5 : "$1,280.50";
  const due = feedback.includes("due") ? "2027-03-01" : "1 March 2027";
  return { text: JSON.stringify({ number: "INV-204", total, due }) };
};

/**
 * Researches without end, at a pace that can be watched. It first asks the browser for its time zone when the question is
 * about today, and its third call hangs or fails when the question says so.
 */
const chat: Script = async (request) => {
  const asked = request.history.slice(request.history.findLastIndex(({ role }) => role === "user"));
  const [question = ""] = textOf(asked, "user");
  const call = textOf(asked, "assistant").length + 1;
  await setTimeout(200);
  if (call === 1 && /today/i.test(question)) return { calls: [["timeZone"]] };
  if (call === 3 && /\bhang/i.test(question)) return { fault: "hang" };
  if (call === 3 && /\bfail/i.test(question)) return { status: 400 };
  return research(request);
};

/** Reports no more tokens than the request can hold and allows, as a budget expects of a provider. */
const answer: Script = ({ body, outputLimit = Infinity }) => {
  const input = Math.ceil(JSON.stringify(body.messages).length / 5);
  return {
    text: "They replace the liquid electrolyte with a solid one.",
    usage: { input, output: Math.min(1500, outputLimit) },
    cutShort: outputLimit < 1500,
  };
};

const SCRIPTS = { research, supervise, lead, work, extract, chat, answer };

/** Settings for any OpenAI client. Leave them out, and it calls OpenAI with the key in OPENAI_API_KEY. */
export function scripted(name: keyof typeof SCRIPTS): { apiKey: string; fetch: typeof fetch } {
  return { apiKey: "scripted", fetch: scriptedProvider(SCRIPTS[name]).fetch };
}
