import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../support/files.js";

export interface Call {
  /** Such as "POST /v1/files". */
  route: string;
  query: URLSearchParams;
  headers: Record<string, string>;
  body: Buffer;
}

export interface Reply {
  status?: number;
  body: unknown;
  headers?: Record<string, string>;
}

/** A reply in place of the real one. With `afterActing`, the request takes effect all the same. */
export type Mishap = (Reply | { connection: "drop" | "hang" }) & { afterActing?: boolean };

/** A loopback JSON service, with mishaps to order, until the current test ends. */
export async function startService(
  handle: (call: Call, response: ServerResponse) => Reply | undefined | Promise<Reply | undefined>,
  environment: (origin: string) => Record<string, string>,
) {
  const calls: Call[] = [];
  const planned: { route: RegExp; mishaps: Mishap[] }[] = [];

  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, "http://127.0.0.1");
    const call = {
      route: `${request.method} ${url.pathname}`,
      query: url.searchParams,
      headers: request.headers as Record<string, string>,
      body: await buffer(request).catch(() => Buffer.alloc(0)),
    };
    calls.push(call);
    const mishap = planned
      .find(({ route, mishaps }) => mishaps.length && route.test(call.route))
      ?.mishaps.shift();
    const real = mishap && !mishap.afterActing ? undefined : await handle(call, response);
    const reply = mishap ?? real;
    if (!reply) return;
    if ("connection" in reply) return reply.connection === "drop" && response.destroy();
    const { status = 200, body, headers } = reply;
    response.writeHead(status, { "content-type": "application/json", ...headers });
    return response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // A cache of its own keeps other tests' jobs out of the list.
  const env = { ...environment(origin), XDG_CACHE_HOME: scratchFolder() };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.closeAllConnections();
    server.close();
  });
  return {
    env,
    calls,
    callsTo: (route: RegExp) => calls.filter((call) => route.test(call.route)),
    /** The next requests to `route` meet these, in order. */
    inject: (route: RegExp, ...mishaps: Mishap[]) => void planned.push({ route, mishaps }),
  };
}

/** A job goes through these states, one a poll, and stays in the last. */
export function advance(job: { status: string; course: string[] }) {
  job.status = job.course.shift() ?? job.status;
}
