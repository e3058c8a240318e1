// The files, fine-tuning and models routes of OpenAI's published OpenAPI description.
import { advance, startService, type Call, type Reply } from "./service.js";

export const OPENAI_KEY = "sk-test-0123456789-secret";
export const CREATE = /^POST .*\/fine_tuning\/jobs$/;
export const LIST = /^GET .*\/fine_tuning\/jobs$/;
export const RETRIEVE = /^GET .*\/fine_tuning\/jobs\/[^/]+$/;

export const refusal = (status: number, error = {}, headers = {}): Reply => ({
  status,
  headers,
  body: {
    error: { message: "Refused", type: "invalid_request_error", param: null, code: null, ...error },
  },
});

/** Small, so that every list takes several pages. */
const PAGE_SIZE = 2;
const CREATE_KEYS = [
  "model",
  "training_file",
  "validation_file",
  "method",
  "suffix",
  "seed",
  "metadata",
];

export async function startOpenAi({ azure = false } = {}) {
  const prefix = azure ? "/openai/v1" : "/v1";
  const files: { id: string; text: string; status: string }[] = [];
  // oxlint-disable-next-line typescript/no-explicit-any
  const jobs: any[] = [];
  const plan = {
    // "paused" is in the description's examples, but not among its statuses.
    course: ["queued", "paused", "running", "succeeded"],
    shutdownDate: null as string | null,
    keepsMetadata: true,
    absentRoutes: /^$/,
  };

  function page(newestLast: { id: string }[], { query }: Call): Reply {
    const items = newestLast.toReversed();
    const start = items.findIndex(({ id }) => id === query.get("after")) + 1;
    const data = items.slice(start, start + PAGE_SIZE);
    return { body: { object: "list", data, has_more: start + PAGE_SIZE < items.length } };
  }

  function show({ course: _course, events: _events, request: _request, ...job }: (typeof jobs)[0]) {
    const failure = { code: "invalid_training_file", message: "The loss diverged.", param: null };
    return {
      ...job,
      fine_tuned_model: job.status === "succeeded" ? `ft:${job.model}:org::abc` : null,
      error: job.status === "failed" ? failure : null,
    };
  }

  function addEvent(job: (typeof jobs)[0], message: string, data?: object) {
    const id = `ftevent-${job.events.length}`;
    const type = data ? "metrics" : "message";
    job.events.push({
      object: "fine_tuning.job.event",
      id,
      created_at: 1,
      level: "info",
      message,
      type,
      data,
    });
  }

  async function upload({ body, headers }: Call) {
    const form = await new Response(body, { headers }).formData();
    const file = form.get("file") as File;
    if (form.get("purpose") !== "fine-tune" || !file.name.endsWith(".jsonl")) return refusal(400);
    const text = Buffer.from(await file.arrayBuffer()).toString();
    files.push({ id: `file-${files.length}`, text, status: azure ? "pending" : "uploaded" });
    return { body: { object: "file", ...files.at(-1) } };
  }

  function create({ body }: Call) {
    const request = JSON.parse(body.toString());
    const known = azure ? [...CREATE_KEYS, "trainingType"] : CREATE_KEYS;
    const file = files.find(({ id }) => id === request.training_file);
    const isValid = Object.keys(request).every((key) => known.includes(key));
    if (!isValid || !file || (azure && file.status !== "processed")) return refusal(400);
    const job = {
      object: "fine_tuning.job",
      id: `ftjob-${jobs.length}`,
      model: request.model,
      training_file: request.training_file,
      metadata: (plan.keepsMetadata && request.metadata) || null,
      status: "validating_files",
      course: [...plan.course],
      events: [],
      request,
    };
    addEvent(job, "Created the job");
    jobs.push(job);
    return { body: show(job) };
  }

  function onJob(job: (typeof jobs)[0], action: string | undefined, call: Call) {
    if (action === "events") return page(job.events, call);
    if (action === "checkpoints") {
      const checkpoint = (step: number) => ({
        id: `ftckpt-${step}`,
        step_number: step,
        fine_tuned_model_checkpoint: `ft:${job.model}:org::abc:ckpt-step-${step}`,
      });
      return page([1, 2, 3].map(checkpoint), call);
    }
    if (action === "cancel") {
      if (/succeeded|failed|cancelled/.test(job.status)) return refusal(400);
      Object.assign(job, { status: "cancelled", course: [] });
    }
    advance(job);
    if (job.status === "running" && job.events.length === 1) {
      for (const step of [1, 2, 3, 4, 5]) {
        const validation = step === 5 && { full_valid_loss: 0.5 };
        addEvent(job, `Step ${step}/5`, {
          step,
          total_steps: 5,
          train_loss: 1 / step,
          ...validation,
        });
      }
    }
    return { body: show(job) };
  }

  const service = await startService(
    (call) => {
      const { authorization } = call.headers;
      if (authorization !== `Bearer ${OPENAI_KEY}`) {
        return refusal(401, { message: `Incorrect API key provided: ${authorization}` });
      }
      const route = call.route.replace(prefix, "");
      if (plan.absentRoutes.test(route)) return refusal(404);
      if (route === "POST /files") return upload(call);
      if (route === "POST /fine_tuning/jobs") return create(call);
      if (route === "GET /fine_tuning/jobs") return page(jobs.map(show), call);
      if (route.startsWith("GET /models/"))
        return { body: { object: "model", shutdown_date: plan.shutdownDate } };
      const file = files.find(({ id }) => route === `GET /files/${id}`);
      if (file)
        return {
          body: Object.assign(file, {
            status: file.status === "pending" ? "running" : "processed",
          }),
        };
      const [, id, action] = /\/fine_tuning\/jobs\/([^/]+)(?:\/(\w+))?$/.exec(route) ?? [];
      const job = jobs.find((each) => each.id === id);
      return job ? onJob(job, action, call) : refusal(404);
    },
    (origin) => ({ OPENAI_BASE_URL: origin + prefix, OPENAI_API_KEY: OPENAI_KEY }),
  );
  return { ...service, files, jobs, plan };
}
