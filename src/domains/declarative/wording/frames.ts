// The sentences around a request, whatever it is for. `{act}` is a verb phrase.
import { lines } from "../../../wording/template.js";

/** For what the assistant is to do. Training must know the `plain` ones, so no split holds them out. */
export const ORDERS = {
  plain: lines(`
    (Can|Could) you (please |||){act}?
    {act}(, please|||).
    Please {act}.
    I (need|want|would like) you to {act}.`),
  varied: lines(`
    (Would|Will) you (kindly |just |quickly |maybe |please ||){act}?
    (Can|Could) you (kindly|just|quickly|maybe|possibly|go ahead and|try to) {act}?
    (Are you|Would you be|Will you be) able to {act}?
    (Any chance|Do you think|Is there a way|Think|Is there any way|Any way) you (can|could) {act}?
    (Can I|Could I|May I) (ask|get) you to {act}?
    (Sorry|So|Hey|Real quick|If possible|Before I forget|When you have a moment), (can|could) you {act}?
    (Can|Could|Would) (someone|somebody|u) {act}?
    (Go ahead and|Do me a favor and|Try to|See if you can|Need you to|You can|Now just|Kindly) {act}.
    (I was wondering if|I hope|I'm hoping|I was hoping|Maybe|Perhaps|I wonder if) you (could|can) {act}.
    (It would be great|I'd appreciate it|It would help|I'd love it|It would be nice) if you (could|would) {act}.
    (When you get a chance|If you can|As soon as you can|If it's no trouble|For now|Whenever you're ready), (just |please |){act}.
    (Quick request|One thing|Next up|Small favor|Quick one|Another thing|A request|First things first): {act}.
    (Ok|All right|Right|Okay|Yes|So), (now|just|go ahead and|first) {act}.`),
};

/** For what the user wants to do. */
export const WISHES = {
  plain: lines(`
    I (want|need) to {act}.
    I'd like to {act}.
    (Can|Could) you help me (to ||){act}?
    (Help me|Please help me|I'm trying to|I'm looking to|I have to) {act}.`),
  varied: lines(`
    (Can|How can|Could|How do|May) (I|we) {act}?
    (Is it possible|Is there a way|Would it be possible|Am I able|Any way) to {act}?
    (I|We) (just|also|really|still) (want|need|have) to {act}.
    (I'm|We're) (hoping|here|ready|going to need|writing|planning) to {act}.
    (Need|Trying|Looking|Want|Hoping|Time|Would like|Just need) to {act}.
    (I wish|I'd love|I was hoping|I've been meaning|I've decided|I've got|We'd like|We need|I think I need) to {act}.
    (Let's|I wanna|I gotta|I'd better|I must|Will you help me) {act}.`),
};

export const OPENINGS = lines(`
  (Hi|Hello|Hey)( there||)(.|!)
  (Hi|Hello|Good (morning|afternoon|evening))(.|!)
  (I need|I could use) (some|your|a little) help.
  (Can|Could) you (help me( out| with something|)|do me a favor)?
  (Okay|One more thing|Excuse me|Quick question|Sorry to bother you|Hope you can help).`);

export const CLOSINGS = lines(`
  (Thanks|Thank you|Thanks a lot|Thanks in advance|Cheers)(.|!)
  (Can|Could|Will) you help( me( out| with that|)|)?
  (Can you do that( for me|)|Is that possible)?
  (I'd appreciate (it|your help)|Please help|Let me know|It's important|No rush).`);
