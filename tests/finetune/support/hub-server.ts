// The repository and Jobs routes of the Hugging Face Hub, as its two official clients call them.
import type { ServerResponse } from "node:http";
import { modelFiles } from "./data.js";
import { advance, startService, type Call, type Reply } from "./service.js";

export const HUB_TOKEN = "hf_test0123456789secret";
export const HUB_MODEL = "tests/tiny-chat";
export const RUN = /^POST \/api\/jobs\/[^/]+$/;
export const INSPECT = /^GET \/api\/jobs\/[^/]+\/[^/]+$/;

const SUMMARY = {
  version: 1,
  device: "cuda",
  processes: 1,
  examples: 22,
  tokens: 900,
  answerTokens: 200,
  batchSize: 8,
  learningRate: 0.001,
  model: HUB_MODEL,
  method: "sft",
  rank: 16,
  seed: 0,
  steps: 3,
  examplesSeen: 22,
  seconds: 1,
  chatTemplateHash: "00",
  promptFingerprints: {},
  probeLoss: { base: 2, tuned: 1 },
};

const LOG = [
  "Installed 78 packages",
  JSON.stringify({ event: "status", message: "Loading the model" }),
  ...[1, 2, 3].map((step) =>
    JSON.stringify({ event: "step", step, loss: 1 / step, done: step / 3, secondsLeft: 0 }),
  ),
];

const refusal = (status: number, error: string, headers = {}): Reply => ({
  status,
  body: { error },
  headers,
});

export async function startHub() {
  const repos = new Map([
    [HUB_MODEL, { visibility: "public", files: new Map<string, string | Buffer>(modelFiles()) }],
  ]);
  // oxlint-disable-next-line typescript/no-explicit-any
  const jobs: any[] = [];
  const plan = {
    // "UPDATING" is known to one official client and not to the other.
    course: ["SCHEDULING", "UPDATING", "RUNNING", "RUNNING", "COMPLETED"],
    log: [...LOG],
    outputs: {
      "training.json": JSON.stringify(SUMMARY),
      "README.md": "# A fine-tune",
      "adapter/adapter_model.safetensors": "adapter weights",
      "merged/model.safetensors": "merged weights",
    } as Record<string, string | Buffer>,
  };

  const show = ({ id, status, request }: (typeof jobs)[0]) => ({
    type: "job",
    id,
    status: { stage: status, message: null },
    labels: request.labels,
  });

  /** Until the job ends, each stream breaks off, a line later than the one before. */
  function streamLog(job: (typeof jobs)[0], response: ServerResponse) {
    const hasEnded = /COMPLETED|ERROR|CANCELED/.test(job.status);
    const lines = hasEnded ? plan.log : plan.log.slice(0, ++job.streams + 1);
    const events = lines.map(
      (data, at) => `data: ${JSON.stringify({ data, timestamp: new Date(at) })}\n\n`,
    );
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(`: keep-alive\n\n${events.join("")}`, () =>
      hasEnded ? response.end() : response.destroy(),
    );
    return undefined;
  }

  function onJobs({ route, body }: Call, response: ServerResponse) {
    const [, id, action] = /\/api\/jobs\/[^/]+(?:\/([^/]+))?(?:\/(\w+))?$/.exec(route) ?? [];
    if (RUN.test(route)) {
      const request = JSON.parse(body.toString());
      jobs.push({
        id: `job${jobs.length}`,
        status: "SCHEDULING",
        course: [...plan.course],
        request,
        streams: 0,
      });
      return { body: show(jobs.at(-1)) };
    }
    if (!id) return { body: jobs.map(show) };
    const job = jobs.find((each) => each.id === id);
    if (!job) return refusal(404, "Job not found");
    if (action === "logs") return streamLog(job, response);
    if (action === "cancel") Object.assign(job, { status: "CANCELED", course: [] });
    advance(job);
    const { files } = repos.get(job.request.environment.TT_REPO)!;
    if (job.status === "COMPLETED")
      for (const [path, text] of Object.entries(plan.outputs)) files.set(path, text);
    return { body: show(job) };
  }

  function onRepo({ route, body, query, headers }: Call) {
    const [, name, action] = /\/api\/models\/([^/]+\/[^/]+)\/(\w+)/.exec(route) ?? [];
    const files = repos.get(name!)?.files;
    if (!files) return refusal(404, "Repository not found");
    if (action === "preupload") {
      const offered = JSON.parse(body.toString()).files;
      return {
        body: {
          files: offered.map(({ path }: { path: string }) => ({ path, uploadMode: "regular" })),
        },
      };
    }
    if (action === "commit") {
      for (const { key, value } of body
        .toString()
        .split("\n")
        .map((line) => JSON.parse(line))) {
        if (key === "file") files.set(value.path, Buffer.from(value.content, "base64").toString());
      }
      return { body: { commitOid: "0", commitUrl: "" } };
    }
    const entries = [...files].map(([path, text]) => ({
      type: "file",
      path,
      size: Buffer.byteLength(text),
    }));
    const end = Number(query.get("cursor")) + 10;
    const next = `<http://${headers.host}/api/models/${name}/tree/main?cursor=${end}>; rel="next"`;
    return {
      body: entries.slice(end - 10, end),
      headers: end < entries.length ? { link: next } : undefined,
    };
  }

  const service = await startService(
    (call, response) => {
      const { route, headers } = call;
      if (route === "GET /api/jobs/hardware") {
        const offer = (name: string, unitCostUSD: number) => ({
          name,
          unitCostUSD,
          unitLabel: "minute",
        });
        return {
          body: [offer("cpu-basic", 0.001), offer("l4x1", 0.01), offer("a100-large", 0.05)],
        };
      }
      const [, name, path] = /^GET \/(.+)\/resolve\/main\/(.+)$/.exec(route) ?? [];
      const repo = repos.get(name!);
      if (repo?.visibility !== "public" && headers.authorization !== `Bearer ${HUB_TOKEN}`) {
        return refusal(401, `Invalid credentials: ${headers.authorization}`);
      }
      if (path)
        return repo?.files.has(path)
          ? void response.end(repo.files.get(path))
          : refusal(404, "Entry not found");
      if (route === "GET /api/whoami-v2") return { body: { type: "user", name: "me", auth: {} } };
      if (route === "POST /api/repos/create") {
        const request = JSON.parse(call.body.toString());
        const id = `${request.organization}/${request.name}`;
        if (repos.has(id)) return refusal(409, "You already created this model repo");
        repos.set(id, { visibility: request.visibility ?? "public", files: new Map() });
        return { body: { id, url: id } };
      }
      return route.includes("/api/jobs/") ? onJobs(call, response) : onRepo(call);
    },
    (origin) => ({ HF_ENDPOINT: origin, HF_TOKEN: HUB_TOKEN }),
  );
  return { ...service, repos, jobs, plan };
}
