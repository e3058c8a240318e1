import { cancelJob, listJobs, watchJob, type JobSummary } from "../finetune/jobs/manage.js";
import { InputError } from "../src/core/errors.js";
import { formatColumns } from "../src/io/terminal.js";
import { defineCommand, printResult } from "./command.js";

export const command = defineCommand(
  (parser) =>
    parser
      .positional("action", {
        choices: ["list", "watch", "cancel"] as const,
        default: "list" as const,
      })
      .positional("job", { type: "string", describe: "A job's id, or its --out folder" })
      .example("tt jobs", "List the jobs started from this machine")
      .example("tt jobs watch runs/tuned", "Follow a job until its model is ready")
      .example("tt jobs cancel runs/tuned", "Stop a job"),
  async (flags, reporter) => {
    const { action, job } = flags;
    if (action === "list") {
      const jobs = await listJobs({ reporter });
      return printResult(flags, { jobs }, () => describeJobs(jobs));
    }
    if (job === undefined) {
      throw new InputError(`Name the job to ${action}.`, { fix: 'Run "tt jobs" to list them.' });
    }
    if (action === "watch") {
      const tuned = await watchJob(job, { reporter });
      return printResult(flags, tuned, () => `The job succeeded: ${tuned.model}`);
    }
    const summary = await cancelJob(job, { reporter });
    const isStopping = summary.state === "queued" || summary.state === "running";
    printResult(
      flags,
      summary,
      () => `${summary.id}: ${isStopping ? "being cancelled" : summary.state}`,
    );
  },
);

function describeJobs(jobs: JobSummary[]): string {
  if (jobs.length === 0) return 'There are no jobs. "tt finetune" starts one.';
  const heading = ["Job", "Provider", "State", "Model", "Started (UTC)", "Folder"];
  const rows = jobs.map((job) => [
    job.provider === "local" ? job.id : (job.handle ?? job.id),
    job.provider,
    job.state,
    job.baseModel,
    job.createdAt.slice(0, 16).replace("T", " "),
    job.folder,
  ]);
  return formatColumns([heading, ...rows], heading.length);
}
