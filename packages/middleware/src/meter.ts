import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { Serialized } from "@langchain/core/load/serializable";
import type { BaseMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import type { Usage } from "loopstop";
import type { OldCall as Call, Ticket } from "#core";
import { type Fields, type ModelHint, modelStart, type Pricer, usageOfResult } from "#langchain";

/** Reports each model call that really starts and ends inside the handler that our middleware wraps. */
export class Meter extends BaseCallbackHandler {
  name = "StopMiddlewareMeter";
  override raiseError = true;
  override awaitHandlers = true;
  readonly ended: { usage: Usage; info: Fields | undefined }[] = [];
  readonly #pricer: Pricer;
  readonly #admit: ((call: Call, messages: BaseMessage[]) => Promise<Ticket>) | undefined;
  readonly #open = new Map<string, { hint: ModelHint; ticket: Ticket | undefined }>();

  /** `admit` throws to refuse a call. */
  constructor(pricer: Pricer, admit?: (call: Call, messages: BaseMessage[]) => Promise<Ticket>) {
    super();
    this.#pricer = pricer;
    this.#admit = admit;
  }

  override copy(): this {
    return this;
  }

  override async handleChatModelStart(
    llm: Serialized,
    [messages = []]: BaseMessage[][],
    id: string,
    _parentId?: string,
    extra?: Fields,
    _tags?: string[],
    metadata?: Fields,
  ): Promise<void> {
    const { hint, call } = modelStart(this.#pricer, llm, messages, extra, metadata);
    this.#open.set(id, { hint, ticket: await this.#admit?.(call(), messages) });
  }

  override async handleLLMEnd(
    result: LLMResult,
    id: string,
    _parentId?: string,
    _tags?: string[],
    extra?: Fields,
  ): Promise<void> {
    const open = this.#open.get(id);
    if (!open) return;
    const usage = usageOfResult(this.#pricer, result, open.hint, extra);
    this.ended.push({ usage, info: result.generations[0]?.[0]?.generationInfo });
    await open.ticket?.settle(usage);
  }

  override async handleLLMError(error: unknown, id: string): Promise<void> {
    await this.#open.get(id)?.ticket?.fail(error);
  }
}
