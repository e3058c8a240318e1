// How busy tt eval keeps its slots, as a slow server sees it.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { inScratchFolder, measureCommand, type Measurement } from "./measure.js";

const TASKS = 400;
const SLOTS = 16;
const REPLY_MILLISECONDS = 200;

const REPLY = JSON.stringify({
  choices: [{ finish_reason: "stop", message: { role: "assistant", content: "No." } }],
});

interface Load {
  requests: number;
  /** The share of slot time spent on requests that got a reply, from the first request to the last. */
  busy: number;
}

export function run(): Promise<Measurement[]> {
  return inScratchFolder(async (folder) => {
    const tasks = join(folder, "tasks.jsonl");
    await measureCommand(["gen-tasks", "--count", String(TASKS), "--out", tasks]);
    const server = await startSlowServer();
    const env = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: "", XDG_CACHE_HOME: folder };

    function evaluate(model: string, out: string, refuseEvery = Infinity): Promise<Load> {
      const flags = ["--subtask", "clarification", "--agent", `direct@openai:${model}`];
      const more = ["--out", join(folder, out), "--concurrency", String(SLOTS)];
      return server.watch(refuseEvery, () =>
        measureCommand(["eval", "--tasks", tasks, ...flags, ...more], env),
      );
    }

    try {
      const steady = await evaluate("steady", "steady");
      const refused = await evaluate("refusing", "refused", 20);
      const resumed = await evaluate("steady", "steady");
      const cached = await evaluate("steady", "elsewhere");
      const percent = (name: string, { busy }: Load, atLeast: number): Measurement => {
        return { name, value: 100 * busy, unit: "%", atLeast };
      };
      const sent = (name: string, { requests }: Load): Measurement => {
        return { name, value: requests, unit: "requests", atMost: 0 };
      };
      return [
        percent(`${SLOTS} slots busy, with ${REPLY_MILLISECONDS} ms replies`, steady, 90),
        percent("The same, with 1 in 20 refused for a second", refused, 80),
        sent("A rerun into the same folder", resumed),
        sent("A rerun into another folder", cached),
      ];
    } finally {
      server.stop();
    }
  });
}

interface SlowServer {
  url: string;
  watch(refuseEvery: number, work: () => Promise<unknown>): Promise<Load>;
  stop(): void;
}

async function startSlowServer(): Promise<SlowServer> {
  const fresh = { refuseEvery: Infinity, requests: 0, replies: 0, first: 0, last: 0 };
  let seen = { ...fresh };
  const headers = { "content-type": "application/json" };
  const server = createServer((request, response) => {
    request.resume();
    seen.first ||= performance.now();
    if (++seen.requests % seen.refuseEvery === 0) {
      response.writeHead(429, { ...headers, "retry-after": "1" }).end("{}");
      return;
    }
    setTimeout(() => {
      response.writeHead(200, headers).end(REPLY);
      seen.replies++;
      seen.last = performance.now();
    }, REPLY_MILLISECONDS);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    async watch(refuseEvery, work) {
      seen = { ...fresh, refuseEvery };
      await work();
      const { requests, replies, first, last } = seen;
      return { requests, busy: (replies * REPLY_MILLISECONDS) / (SLOTS * (last - first)) };
    },
    stop: () => server.close(),
  };
}
