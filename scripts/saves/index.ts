// The part that the guard loads only for a call that needs a save or git's answer, and for a checkpoint.

export { saveFirst } from './calls.ts';
export { checkpoint } from './checkpoint.ts';
export { gitAnswers } from './discards.ts';
