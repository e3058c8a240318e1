import type { HubSource } from "../../io/download.js";

/** The paper's tasks and TravelPlanner's database, both under CC BY 4.0, at fixed revisions. */
export const PUBLISHED_DATA: readonly HubSource[] = [
  {
    repo: { type: "dataset", name: "magicgh/Ask-before-Plan" },
    revision: "4ff2b9fa7c2e4f924b0536170a33e8261090b950",
    wanted: /\.csv$/,
  },
  {
    repo: { type: "space", name: "osunlp/TravelPlannerEnvironment" },
    revision: "f2183898e2b9547ed2a6f5356ae4cbc3f3431bf4",
    path: "database",
    wanted: /^database\/.*\.(?:csv|txt)$/,
  },
];
