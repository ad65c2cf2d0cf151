// A corpus adapter for the npm package @kobalab/majiang-core. It answers all four kinds of case.
//
// npm install --prefix examples/majiang_adapter
// riichi-replay corpus run --exclude bookkeeping --known-failures examples/majiang_adapter/known-failures.txt \
//   -- node examples/majiang_adapter/adapter.js

import { createInterface } from "node:readline";

import { answerHand } from "./hand.js";
import { Unsupported, buildSettings } from "./settings.js";
import { answerDecision, answerIllegal, answerRound } from "./table.js";

const HANDLERS = { hand: answerHand, decision: answerDecision, round: answerRound, illegal: answerIllegal };

function answerRequest({ kind, rules, input }) {
  try {
    return HANDLERS[kind](input, buildSettings(rules, kind), rules);
  } catch (error) {
    return error instanceof Unsupported ? { skip: error.message } : { error: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answerRequest(request) }));
}
