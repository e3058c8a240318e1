// The sentences around a request, whatever it is for. `{act}` is a verb phrase.
import { lines } from "../../../wording/template.js";

/** For what the assistant is to do. */
export const ORDERS = lines(`
  (Can|Could) you (please |||){act}?
  {act}(, please| for me|||).
  Please {act}( for me||).
  Be so kind as to {act}.
  (Can|Could|Would|Will) you {act}( for me|, please)?
  I (need|want|would like) you to {act}.
  (I was wondering if|I hope|Maybe) you could {act}.
  Go ahead and {act}.
  (Are you able|Would you be able|Is it possible) to {act}?`);

/** For what the user wants to do. */
export const WISHES = lines(`
  I (want|need) to {act}.
  I'd like to {act}.
  (Can|Could|Would) you (please ||)help me (to ||){act}?
  My plan is to {act}.
  (Please help|Help) me (to ||){act}.
  I('m (trying|looking|hoping|planning)| have| wish| would love| also need) to {act}.
  (Can I|How can I|Could I) {act}?
  It's time to {act}.
  (Let's|I wanna|Need to|I think I should|I gotta) {act}.`);

export const OPENINGS = lines(`
  (Hi|Hello|Hey)( there||)(.|!)
  (I need|I could use) (some|your|a little) help.
  (Can|Could) you (help me( out| with something|)|do me a favor)?
  Quick one for you.
  (Good (morning|afternoon|evening)|Okay|One more thing|Excuse me).
  (I've been putting this off|I have a lot going on|I'm making some plans|A friend is visiting).`);

export const CLOSINGS = lines(`
  (Can|Could|Will) you help( me( out| with that|)|)?
  (Thanks|Thank you)(.|!)
  (Can you (do|check) that( for me|)|Is that possible)?
  Much obliged.
  (I'd appreciate (it|your help)|Please help|Let me know|It's important).`);

export const SEARCH_CLOSINGS = lines(`
  Can you (find|look for|get) (one|something|some)( for me|)?
  (Any (ideas|suggestions)|What (can you find|is available|do you have))?
  (Please find|Find|Help me find) (me |)one.`);
