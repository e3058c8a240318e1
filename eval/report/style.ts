export const STYLE = `
:root { color-scheme: light dark; --page: #f6f6f3; --card: #fff; --ink: #1b1f27; --muted: #626a78;
  --line: #e3e4e1; --wash: #f1f2f0; --accent: #3559d6; --right: #17713f; --wrong: #bd2b35; --failed: #9a5b00; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1a1e26; --ink: #e7e9ee; --muted: #98a1b1; --line: #2b313c;
    --wash: #232832; --accent: #86a2ff; --right: #62cf92; --wrong: #ff8d92; --failed: #efb75c; }
}
.colour-0 { --agent: #5b7cf0; } .colour-1 { --agent: #f09a3e; } .colour-2 { --agent: #2fb39b; }
.colour-3 { --agent: #d66bb0; } .colour-4 { --agent: #8d96a8; } .colour-5 { --agent: #9d7be8; }
.colour-6 { --agent: #c4b037; } .colour-7 { --agent: #4db4e3; }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 36px 24px 64px; max-width: 1240px; background: var(--page); color: var(--ink);
  font: 15px/1.5 Inter, system-ui, -apple-system, "Segoe UI", sans-serif; }
h1, h2, h3, h4, p, figure, ul { margin: 0; }
h1 { margin: 8px 0 6px; font-size: 32px; line-height: 1.2; letter-spacing: -.02em; overflow-wrap: anywhere; }
.second { margin-bottom: 6px; font-size: 19px; font-weight: 600; }
h2 { font-size: 19px; letter-spacing: -.01em; }
h3 { font-size: 15px; }
h4 { margin: 16px 0 6px; font-size: 13px; }
section { margin-top: 40px; }
section > p { color: var(--muted); font-size: 14px; }
summary { cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -1px; }
.eyebrow { color: var(--accent); font-size: 13px; font-weight: 600; letter-spacing: .05em; text-transform: uppercase; }
.muted, figcaption p { color: var(--muted); }
.verdicts { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 12px; padding: 0; list-style: none; font-size: 14px; }
.verdicts li { padding: 3px 12px; border: 1px solid var(--line); border-radius: 14px; background: var(--card); }
.warning { margin-top: 10px; padding: 8px 14px; border-left: 3px solid var(--failed); border-radius: 0 6px 6px 0;
  background: color-mix(in srgb, var(--failed) 10%, var(--card)); font-size: 14px; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)); gap: 14px; margin-top: 14px; }
header + .cards { margin-top: 24px; }
.card { min-width: 0; padding: 16px 18px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); overflow-x: auto; }
section > .card, [data-metric] > .card, .columns .card { margin-top: 14px; }
.columns { display: flex; flex-wrap: wrap; gap: 0 14px; }
.columns .card { flex: 1 1 auto; }
.dot { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 50%; background: var(--agent); }
.advantage { display: block; color: var(--failed); font-size: 11px; font-weight: 400; }

figcaption p { font-size: 13px; line-height: 1.4; }
.cards figcaption p { min-height: 2.8em; }
.bars { display: grid; grid-template-columns: fit-content(40%) 1fr auto; gap: 9px 10px; align-items: center; margin-top: 8px; font-size: 13px; }
.bars .name { line-height: 1.2; overflow-wrap: anywhere; }
.bars .figure { font-weight: 600; font-variant-numeric: tabular-nums; text-align: right; }
.track { position: relative; height: 18px; border-radius: 4px; background: var(--wash); }
.track b { display: block; height: 100%; border-radius: 4px; background: var(--agent); }
.track i { position: absolute; top: 4px; height: 10px; border: solid var(--ink); border-width: 0 1.5px;
  background: linear-gradient(var(--ink), var(--ink)) center / 100% 1.5px no-repeat; }
.curve { display: block; width: 100%; min-width: 640px; margin-top: 8px; }
.curve line { stroke: var(--line); }
.curve text { fill: var(--muted); font-size: 11px; }
.curve polyline { fill: none; stroke: var(--agent); stroke-width: 1.8; stroke-linejoin: round; }
.curve .validation { stroke: var(--ink); stroke-width: 1.2; stroke-dasharray: 4 4; }
.curve circle { fill: var(--ink); }

table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 12px; text-align: right; white-space: nowrap; }
th:first-child { padding-left: 0; text-align: left; }
thead th { font-size: 13px; vertical-align: bottom; }
th[class^=colour-] { white-space: normal; }
tbody th { font-weight: 400; }
tbody th[title] { cursor: help; }
tbody tr { border-top: 1px solid var(--line); }
td small { display: inline-block; min-width: 6.6em; margin-left: 6px; color: var(--muted); font-size: 11.5px; font-weight: 400; text-align: left; }
.heading th { padding-top: 22px; font-size: 13px; font-weight: 600; vertical-align: bottom; }
tbody:first-child .heading th { padding-top: 0; }
tbody .heading { border: 0; }
.metrics thead th + th { text-align: center; }
.metrics td { text-align: center; }
.metrics td span { display: inline-block; min-width: 2.8em; text-align: right; }
td.best { color: var(--accent); font-weight: 700; }
td[style] { width: calc(70% / var(--agents)); background: color-mix(in srgb, var(--wrong) var(--shortfall), transparent); }
details.card > summary { font-weight: 600; }
details.card > :not(summary) { margin-top: 10px; font-size: 14px; }
dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 4px 20px; margin-bottom: 0; overflow-wrap: anywhere; }
dt { color: var(--muted); }
dd { margin: 0; }

.controls { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin-top: 12px; }
select, input, button { max-width: 100%; height: 34px; padding: 0 10px; border: 1px solid var(--line); border-radius: 7px;
  background: var(--card); color: inherit; font: inherit; font-size: 14px; }
input { flex: 1 1 180px; }
button:enabled { cursor: pointer; }
button:disabled { opacity: .4; }
.pager { display: flex; gap: 6px; align-items: center; margin-left: auto; }
select { max-width: 220px; }
#turn-count { color: var(--muted); font-size: 14px; }
#turn-list { padding: 0; overflow: clip; }
#turn-list:empty { display: none; }
.turn + .turn { border-top: 1px solid var(--line); }
.turn > summary { display: flex; gap: 4px 12px; align-items: center; padding: 8px 16px; font-size: 13px; list-style: none; }
.turn > summary:hover, .turn[open] > summary { background: var(--wash); }
.place, .kind, .said { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.place { flex: 0 1 auto; min-width: 64px; max-width: 180px; font-weight: 600; font-variant-numeric: tabular-nums; }
.kind { flex: 0 0 170px; color: var(--muted); }
.said { flex: 1 1 0; min-width: 120px; }
.chips { display: flex; flex-wrap: wrap; gap: 4px; justify-content: end; max-width: 55%; }
.chip { padding: 0 7px; border-radius: 9px; background: color-mix(in srgb, currentColor 12%, transparent);
  font-size: 12px; font-weight: 500; white-space: nowrap; }
h4 .chip { margin-left: 8px; }
.chip.right, .right .sign { color: var(--right); }
.chip.wrong, .lines .wrong, .lines .invented, .lines .invalid { color: var(--wrong); }
.chip.failed, .lines .empty, .lines .missed, .lines .repeat { color: var(--failed); }
.chip.absent, .lines .note, .lines .ok { color: var(--muted); }
.turn-body { display: grid; grid-template-columns: 1fr 1fr; gap: 0 32px; padding: 0 16px 20px; }
.turn-body > div { min-width: 0; }
.turn-body > :first-child { position: sticky; top: 0; align-self: start; }
.answer { margin-top: 12px; border-top: 1px solid var(--line); }
.answer h4 { margin-top: 10px; }
.turn-body summary { margin-top: 4px; color: var(--muted); font-size: 13px; }
.lines { padding: 0; font-size: 14px; list-style: none; }
.lines li { display: flex; gap: 6px; align-items: baseline; white-space: pre-wrap; overflow-wrap: anywhere; }
.lines .call, pre { font: 12px/1.7 ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; }
pre { margin: 4px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.lines .sign { flex: none; width: 1em; }
.lines small { flex: none; font-style: italic; }
.lines .note { font-size: 13px; }
.lines .reflection { color: var(--accent); font-size: 13px; }
.lines .user, .lines .assistant { width: fit-content; max-width: 90%; margin-top: 6px; padding: 6px 12px; border-radius: 12px; background: var(--wash); }
.lines .assistant { margin-left: auto; background: color-mix(in srgb, var(--accent) 12%, transparent); }
.lines .request, .lines .result, .lines .system { width: fit-content; max-width: 90%; margin-top: 6px; padding: 4px 12px;
  border: 1px dashed var(--line); border-radius: 12px; color: var(--muted); font-size: 12px; }
.lines .request, .lines .result { margin-left: auto; }
.lines .request { border: 1px solid color-mix(in srgb, var(--accent) 40%, transparent); color: var(--ink); }
.lines li summary { margin: 0; font-size: inherit; }
@media (max-width: 760px) {
  body { padding: 20px 14px; }
  h1 { font-size: 24px; }
  .turn > summary { flex-wrap: wrap; }
  .chips { max-width: none; justify-content: start; }
  .turn-body { grid-template-columns: 1fr; }
  .turn-body > :first-child { position: static; }
}
`;
