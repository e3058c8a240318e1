// What the wording needs to know about a goal and its parameters.
import type { JsonObject } from "../../../core/json.js";
import type { ParameterEntry } from "../domain-file.js";
import type { Intent } from "./intent.js";
import type { Traits } from "./traits.js";

export interface WordedParameter {
  name: string;
  path: readonly string[];
  schema: JsonObject;
  /** Asked about when it is missing. */
  isRequired: boolean;
  /** The schema lists its values. */
  isChoice: boolean;
  traits: Traits;
  question: string;
  /** The question is never put in other words. */
  hasFixedQuestion: boolean;
  /** Another parameter would do in its place. */
  hasAlternative?: boolean;
  /** The user's own words, from the domain file. */
  wording: Pick<ParameterEntry, "label" | "kind" | "phrases" | "answers" | "questions">;
}

export interface WordedGoal {
  intent: Intent;
  parameters: readonly WordedParameter[];
  requests: readonly string[];
}
