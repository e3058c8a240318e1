import { lines } from "../../../wording/template.js";

/** Verbs that ask for the same sort of thing, and the ways to ask for it. */
export interface VerbFamily {
  name: "find" | "show" | "book" | "change";
  /** As they appear in the names of tools. */
  markers: readonly string[];
  /** What one asks another to do. */
  synonyms: readonly string[];
  /** Requests that need no verb of the family. `{thing}` is singular, and `{things}` plural. */
  frames: readonly string[];
}

const FIND: VerbFamily = {
  name: "find",
  markers: "find search lookup look locate browse query discover recommend suggest".split(" "),
  synonyms: lines(`
    find
    (find|get) me
    (look|search) for
    find
    (look up|search|locate|check for)
    (recommend|suggest|show me)`),
  frames: lines(`
    I'm (looking|searching) for {thing}.
    I (need|want|really need) {thing}.
    (I'd like|I'd love|I could use|I'm in need of) {thing}.
    I'm on the lookout for {thing}.
    (Are there|Do you know of|Do you have|Can you find) any {things}?
    (Can|Could|Will) you help me (with finding|look for|search for|to find) {thing}?
    I need (some |your |)help (finding|looking for|with) {thing}.
    Point me to {thing}.
    I'm (trying|hoping|looking) to (find|get) {thing}.
    (Is there|Do you know of|Where can I (find|get)) {thing}?
    I'm interested in (finding |){thing}.
    Know of any {things}?
    (Show me|List|Give me|I want to see) (some |){things}.
    (Looking for|Need|Searching for) {thing}.`),
};

const SHOW: VerbFamily = {
  name: "show",
  markers: "get check show fetch retrieve read view display list return describe see".split(" "),
  synonyms: lines(`
    check
    (tell|show|give) me
    (get|get me|find|find out)
    (look up|pull up|check on|look at|see)`),
  frames: lines(`
    What {is} {thing}?
    I (want|need|would like) to (know|see) {thing}.
    (Can|Could|May) I (see|get|have|check) {thing}?
    Any word on {thing}?
    (I need|I'd like|I want) ((some |)information (on|about) |){thing}.
    (Let me (know|see)|Tell me about) {thing}.
    I'm (curious|wondering) about {thing}.
    Fill me in on {thing}.
    (Do you know|Can you help me with) {thing}?`),
};

const BOOK: VerbFamily = {
  name: "book",
  markers: "book reserve order call hire rent request schedule buy purchase place".split(" "),
  synonyms: lines(`
    (book|get)
    (get|book|find|order) me
    (order|arrange|reserve|find)
    (set up|request|organize)`),
  frames: lines(`
    I (need|want|will need|also need) {thing}.
    (I'd like|I'm looking for|I could use) {thing}.
    (Can|Could) I (get|have) {thing}?
    Sort out {thing}.
    I need (some |)help (getting|booking|with) {thing}.
    (Need|How about|Is it possible to get) {thing}.`),
};

function change(markers: string, synonyms: string): VerbFamily {
  return { name: "change", markers: markers.split(" "), synonyms: synonyms.split(","), frames: [] };
}

/** A verb that has no synonyms is still a verb. */
export const OTHER_VERB = change(
  `merge fork push pull commit clone deploy run execute login logout log authenticate sign upload
  download export import translate summarize analyze validate verify test approve reject assign
  invite subscribe unsubscribe follow block lock unlock enable disable turn toggle open install
  reset restart resolve archive restore sort filter compare track rate review reply forward share
  print scan navigate click select apply submit register sync publish mark label tag pause resume
  rename refund charge deposit withdraw predict classify extract parse format take fill press
  attach connect disconnect add set post remind notify drop insert append replace`.replace(
    /\s+/g,
    " ",
  ),
  "",
);

const FAMILIES: readonly VerbFamily[] = [
  FIND,
  SHOW,
  BOOK,
  change("create make generate new build", "create,make,set up,add"),
  change("update edit modify change adjust", "update,change,edit,modify"),
  change("delete remove erase clear", "delete,remove,get rid of"),
  change("cancel abort", "cancel,call off"),
  change("send", "send,send out,send off"),
  change("write save store", "write,save"),
  change("move transfer", "move,transfer"),
  change("copy duplicate", "copy,duplicate"),
  change("calculate compute estimate solve", "calculate,work out,compute,figure out"),
  change("convert", "convert,change"),
  change("start launch begin", "start,launch,kick off"),
  change("stop end", "stop,end"),
  change("close", "close,close out"),
  change("play watch", "play,put on,start"),
  change("pay", "pay,settle"),
  OTHER_VERB,
];

export function familyOf(verb: string): VerbFamily | undefined {
  return FAMILIES.find((family) => family.markers.includes(verb));
}
