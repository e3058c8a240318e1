export type { Format } from "./export/formats.js";
export { generateTrajectories, type TrajectoryOptions } from "./generate.js";
export type { Counts, Manifest } from "./manifest.js";
export { writeTasks, type TaskFileOptions } from "./tasks/write-tasks.js";
