import { type Conversation, claudeComplaint, sign, stopReasonOf } from "./claude.ts";
import { awsFrame } from "./event-stream.ts";
import { type Body, type Format, type Served, textEvents } from "./format.ts";

const EXCEPTIONS: Record<number, string> = { 400: "Validation", 429: "Throttling", 503: "ServiceUnavailable" };

const conversationOf = ({ system = [], toolConfig, messages }: Body): Conversation => ({
  system,
  tools: toolConfig?.tools ?? [],
  messages: messages.map(({ role, content }: Body) => ({
    role,
    blocks: content.map((block: Body) =>
      block.reasoningContent ? { signature: block.reasoningContent.reasoningText?.signature } : block,
    ),
  })),
});

function blockEvents(reply: Served, { toolUse, reasoningContent }: Body, contentBlockIndex: number): object[] {
  const delta = (delta: object) => ({ contentBlockDelta: { contentBlockIndex, delta } });
  if (toolUse) {
    const { input, ...names } = toolUse;
    const start = { contentBlockStart: { contentBlockIndex, start: { toolUse: names } } };
    return [start, delta({ toolUse: { input: JSON.stringify(input) } })];
  }
  if (!reasoningContent) return textEvents(reply, (text) => delta({ text }));
  const { text, signature } = reasoningContent.reasoningText;
  return [delta({ reasoningContent: { text } }), delta({ reasoningContent: { signature } })];
}

/** The Converse API, with Claude behind it. It has no way to switch tools off. */
export const bedrock: Format = {
  billsOn: true,
  settings: (body, path) => ({
    model: decodeURIComponent(path.split("/").at(-2) ?? ""),
    streamed: path.endsWith("-stream"),
    toolsAllowed: Boolean(body.toolConfig?.tools?.length),
    outputLimit: body.inferenceConfig?.maxTokens,
  }),
  history: (body) =>
    body.messages.map(({ role, content }: Body) => {
      const ids = (key: string): string[] => content.flatMap((block: Body) => block[key]?.toolUseId ?? []);
      const answers = ids("toolResult");
      return { role: answers.length ? "tool" : role, content, calls: ids("toolUse"), answers };
    }),
  complaint(body, model) {
    const usesTools = bedrock.history(body).some(({ calls, answers }) => calls.length || answers.length);
    return usesTools && !body.toolConfig?.tools?.length
      ? "The toolConfig field must be defined when using toolUse and toolResult content blocks."
      : claudeComplaint(conversationOf(body), model);
  },
  tooLong: () => "Input is too long for requested model.",
  failure: (status, message) => ({
    body: { message },
    headers: { "x-amzn-errortype": `${EXCEPTIONS[status] ?? "InternalServer"}Exception` },
  }),
  whole({ id, body, thinking, text, usage, ...reply }) {
    const reasoningText = thinking && { text: thinking, signature: sign(id, conversationOf(body)) };
    const content = [
      ...(thinking ? [{ reasoningContent: { reasoningText } }] : []),
      ...(text ? [{ text }] : []),
      ...reply.calls.map(({ id, name, args }) => ({ toolUse: { toolUseId: id, name, input: JSON.parse(args) } })),
    ];
    return {
      output: { message: { role: "assistant", content } },
      stopReason: stopReasonOf(reply),
      usage: usage && {
        inputTokens: usage.input - (usage.cacheRead ?? 0),
        cacheReadInputTokens: usage.cacheRead,
        outputTokens: usage.output,
        totalTokens: usage.input + usage.output,
      },
      metrics: { latencyMs: 1 },
    };
  },
  events(reply) {
    const { output, stopReason, ...metadata }: Body = bedrock.whole(reply);
    return [
      { messageStart: { role: "assistant" } },
      ...output.message.content.flatMap((block: Body, contentBlockIndex: number) => [
        ...blockEvents(reply, block, contentBlockIndex),
        { contentBlockStop: { contentBlockIndex } },
      ]),
      { messageStop: { stopReason } },
      { metadata },
    ];
  },
  overloaded: { serviceUnavailableException: { message: "Overloaded" } },
  framing: { contentType: "application/vnd.amazon.eventstream", frame: awsFrame },
};
