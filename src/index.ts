export { converse, type ConverseOptions, type Dialogue, type Team } from "./agents/converse.js";
export { openTeam, type OpenTeam } from "./agents/team.js";
export { formatCall, parseCall, parseCalls, type Execution } from "./core/calls/call-text.js";
export type { Call, Step, Tool, ToolParameters, ToolResult } from "./core/calls/call.js";
export {
  checkDomain,
  type ContractFault,
  type ContractOptions,
  type ContractReport,
} from "./core/task/contract.js";
export type { Domain, SampledTask, SampleOptions, Slot } from "./core/task/domain.js";
export { InputError, ToolkitError } from "./core/errors.js";
export { parseJson, stringifyJson, type Json, type JsonObject } from "./core/json.js";
export { unrollChat } from "./core/task/chat.js";
export type { Decision, Expectation } from "./core/task/decision.js";
export type { AssistantTurn, Move } from "./core/task/move.js";
export type { ChatState } from "./core/task/script.js";
export type { ChatInput, ChatMessage, Model, ModelRequest, Reply } from "./core/model.js";
export { orderDetails, type OrderOptions } from "./core/task/order.js";
export type { Plan, PlanCheck, Planning, Proposal, Unmet } from "./core/task/planning.js";
export { clarificationPrompt, type Clarification } from "./core/prompts/clarification.js";
export { executionPrompt } from "./core/prompts/execution.js";
export type { Outcome, Prompt, PromptOptions } from "./core/prompts/prompt.js";
export { statePrompt, type State } from "./core/prompts/state.js";
export { createRandom, type Random } from "./core/random.js";
export type { Progress, Reporter } from "./core/reporter.js";
export type { Detail, Gap, Slots, Split, Task, UserStep } from "./core/task/task.js";
export { unroll, type Turn, type Utterance, type View } from "./core/task/unroll.js";
export { readTasks } from "./io/tasks.js";
export { openModel, type ModelOptions, type OpenModel } from "./io/models/open.js";
export { generateTasks, type GenerateOptions } from "./core/task/sampling.js";
export type { LookupHandler } from "./domains/declarative/lookups/lookups.js";
export { initDomain, type InitOptions, type InitResult } from "./domains/declarative/init/init.js";
export { openDomain, type DomainOptions } from "./domains/open.js";
export { travelDomain, type TravelOptions } from "./domains/travel/index.js";
