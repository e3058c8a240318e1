import { capitalize } from "../../src/core/text/text.js";
import { formatColumns } from "../../src/io/terminal.js";
import { keyComparisons, type Summary } from "../summary.js";
import * as tables from "./tables.js";

/** The agents side by side, then the verdict. */
export function formatSummary(summary: Summary): string {
  const [headline] = tables.comparedMetricsOf(summary);
  const [header = [], ...rows] = tables.metricsTable(summary, () => false);
  const intervals = summary.results.map((agent) =>
    tables.formatInterval(agent.intervals[headline?.name ?? ""], headline),
  );
  const metricRows = rows.flatMap((row) =>
    headline && row[0] === tables.metricLabel(headline)
      ? [row, ["  95% interval", ...intervals]]
      : [row],
  );
  const details = tables
    .detailTables(summary)
    .flatMap(([[title = ""] = [], ...rest]) => [
      [],
      [title],
      ...rest.map(([label, ...cells]) => [`  ${label}`, ...cells]),
    ]);
  const verdicts = keyComparisons(summary).map(({ sentence }) => `  ${sentence}.`);
  return [
    `${capitalize(summary.subtask)}: ${tables.describeSize(summary)}`,
    formatColumns([header, ...metricRows, ...details]),
    tables.advantageNotes(summary).join("\n"),
    verdicts.length > 0 && [`${headline?.label}, with 95% intervals:`, ...verdicts].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
