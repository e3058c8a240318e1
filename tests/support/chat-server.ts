import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { scratchFolder } from "./files.js";

/** Text, a fuller reply, an HTTP error, a raw body, or a connection that is dropped or left open. */
export type Answer =
  | string
  | { content?: string; tool_calls?: unknown[]; finish_reason?: string }
  | { status: number; error?: Record<string, unknown>; headers?: Record<string, string> }
  | { raw: string }
  | { connection: "drop" | "hang" };

// oxlint-disable-next-line typescript/no-explicit-any
export type ChatRequest = Record<string, any>;

/**
 * A loopback server that speaks OpenAI's chat protocol until the current test ends. `answer` gets
 * each request's body and its number, from 0. Pass `env` to the built command, or call `use()`
 * to point this process at the server.
 */
export async function startChatServer(
  answer: (body: ChatRequest, index: number) => Answer | Promise<Answer>,
) {
  const requests: ChatRequest[] = [];
  const keys = new Set<string | undefined>();
  const load = { open: 0, peak: 0 };

  const server = createServer(async (request, response) => {
    const send = (status: number, body: unknown, headers = {}) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(typeof body === "string" ? body : JSON.stringify(body));
    if (request.url !== "/v1/chat/completions")
      return send(404, { error: { message: "No route" } });
    const body = (await json(request).catch(() => undefined)) as ChatRequest | undefined;
    if (!body) return response.destroy();
    keys.add(request.headers.authorization);
    load.peak = Math.max(load.peak, ++load.open);
    const given = await answer(body, requests.push(body) - 1);
    load.open--;
    const reply = typeof given === "string" ? { content: given } : given;
    if ("connection" in reply) return reply.connection === "drop" && response.destroy();
    if ("raw" in reply) return send(200, reply.raw);
    if ("status" in reply) {
      return send(reply.status, { error: { message: "Refused", ...reply.error } }, reply.headers);
    }
    const {
      content = null,
      tool_calls,
      finish_reason = tool_calls ? "tool_calls" : "stop",
    } = reply;
    return send(200, {
      id: "chatcmpl-1",
      object: "chat.completion",
      created: 0,
      model: body.model,
      choices: [{ index: 0, finish_reason, message: { role: "assistant", content, tool_calls } }],
      usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  function stop() {
    server.closeAllConnections();
    server.close();
  }
  onTestFinished(stop);

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const env = {
    OPENAI_BASE_URL: url,
    OPENAI_API_KEY: "sk-test-key",
    HF_INFERENCE_ENDPOINT: url,
    // Ports are reused, so a shared cache could answer for another test's server.
    XDG_CACHE_HOME: scratchFolder(),
  };
  function use() {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
  }
  return { url, env, use, stop, requests, keys, load };
}
