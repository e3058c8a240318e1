/**
 * Runs in the page. It keeps one page of turns in the document, and builds a turn's body only when
 * that is opened. Text enters through `append` alone, so it is never parsed as HTML.
 */
export const SCRIPT = String.raw`
const PAGE_SIZE = 25;
const SIGNS = { right: "✓", wrong: "✗", invented: "✗", missed: "−", repeat: "↻" };
const TAGS = ["invented", "missed", "repeat"];
const byId = (id) => document.getElementById(id);
const { isByTask, texts, columns, turns } = JSON.parse(byId("turn-data").textContent);
const filters = byId("filters");
const searchable = new Map();
let matching = turns;
let page = 0;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function lines(packed) {
  const list = make("ul", "lines");
  for (let at = 0; at < packed.length; at += 2) {
    const [mark, text] = [texts[packed[at]], texts[packed[at + 1]]];
    const sign = SIGNS[mark] && make("span", "sign", SIGNS[mark]);
    const tag = TAGS.includes(mark) && make("small", "", mark);
    const isCall = /^\S+\(/.test(text) && mark !== "user";
    const isLong = (mark === "system" || mark === "result") && text.length > 160;
    const body = isLong ? folded(text.slice(0, 70) + "…", text) : make("span", "", text);
    list.append(make("li", mark + (isCall ? " call" : ""), sign, body, tag));
  }
  return list;
}

const toneOf = (state) => ({ right: "right", wrong: "wrong", "no reply": "absent" })[state] ?? "failed";
const folded = (title, content) => make("details", "", make("summary", "", title), content);

function answerOf({ state, lines: packed, trace, raw }, at) {
  const { label, colour } = columns[at];
  const badge = make("span", "chip " + toneOf(state), state);
  return make("div", "answer",
    make("h4", colour, make("span", "dot"), label, badge),
    lines(packed),
    trace && folded("Steps", lines(trace)),
    raw !== undefined && folded("The whole reply", make("pre", "", texts[raw])));
}

function bodyOf(turn) {
  const evidence = turn.evidence && (turn.evidence.length > 0 ? lines(turn.evidence) : make("p", "muted", "No call yet."));
  // Each answer is marked against the gold lines, so a long list of them can stay folded.
  const count = turn.gold.length / 2;
  const gold = count > 4 ? folded(count + " lines", lines(turn.gold)) : lines(turn.gold);
  return make("div", "turn-body",
    make("div", "",
      make("h4", "", isByTask ? "Gold conversation" : "Conversation"), lines(turn.conversation),
      evidence && make("h4", "", "Evidence"), evidence),
    make("div", "", make("h4", "", "Gold"), gold, ...turn.answers.map(answerOf)));
}

function rowOf(turn) {
  const chips = turn.answers.map(({ state }, at) => {
    const chip = make("span", "chip " + toneOf(state), (SIGNS[state] ?? "!") + " " + columns[at].label);
    chip.title = state;
    return chip;
  });
  const lastSaid = turn.conversation.findLastIndex((id, at) => at % 2 === 0 && texts[id] === "user");
  const row = make("details", "turn", make("summary", "",
    make("span", "place", turn.id ?? (isByTask ? turn.task : turn.task + " · " + turn.turn)),
    !isByTask && make("span", "kind", turn.id ? [turn.kind, ...turn.levels.filter((tag) => tag !== "no tag")].join(" · ") : turn.kind),
    make("span", "said", texts[turn.conversation[isByTask ? 1 : lastSaid + 1]]),
    make("span", "chips", ...chips)));
  row.addEventListener("toggle", () => row.append(bodyOf(turn)), { once: true });
  return row;
}

function textOf(turn) {
  if (!searchable.has(turn)) {
    const packed = [turn.conversation, turn.gold, ...turn.answers.map((answer) => answer.lines)];
    const ids = new Set(packed.flatMap((list) => list.filter((_, at) => at % 2 === 1)));
    searchable.set(turn, [...ids].map((id) => texts[id]).join("\n").toLowerCase());
  }
  return searchable.get(turn);
}

function hasOutcome(turn, agent, outcome) {
  const all = turn.answers.map(({ state }) => state);
  const chosen = turn.answers.filter((_, at) => agent === "" || columns[at].agent === Number(agent));
  const states = chosen.map(({ state }) => state);
  if (outcome === "unplaced") return chosen.some(({ unplaced }) => unplaced);
  if (outcome === "split") return all.includes("right") && states.some((state) => state !== "right");
  return outcome === "" || states.includes(outcome);
}

function applyFilters() {
  const { agent, outcome, kind, level, search } = Object.fromEntries(new FormData(filters));
  const sought = search.trim();
  matching = turns.filter((turn) =>
    (!kind || turn.kind === kind) &&
    (!level || turn.levels.includes(level)) &&
    hasOutcome(turn, agent, outcome) &&
    (!sought || turn.task === sought || turn.id === sought || textOf(turn).includes(sought.toLowerCase())));
  showPage(0);
}

function showPage(wanted) {
  page = wanted;
  const start = page * PAGE_SIZE;
  const shown = matching.slice(start, start + PAGE_SIZE);
  const [first, last, total] = [start + 1, start + shown.length, matching.length].map((number) => number.toLocaleString("en"));
  byId("turn-list").replaceChildren(...shown.map(rowOf));
  byId("turn-count").textContent = shown.length > 0 ? first + " to " + last + " of " + total : "No turn matches";
  byId("previous").disabled = page === 0;
  byId("next").disabled = start + PAGE_SIZE >= matching.length;
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
byId("previous").addEventListener("click", () => showPage(page - 1));
byId("next").addEventListener("click", () => showPage(page + 1));
byId("breakdown-metric")?.addEventListener("input", ({ target }) => {
  for (const block of document.querySelectorAll("[data-metric]")) {
    block.hidden = block.dataset.metric !== target.value;
  }
});
applyFilters();
`;
