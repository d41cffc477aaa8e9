// Lets Python call the offline coach. It reads one line of JSON for each call, and prints one.

import { createInterface } from "node:readline";
import { ApiError, offline } from "freecell-client/offline";

const coach = await offline();

const methods = {
  ...coach,
  async withOptions(options, method, body) {
    const other = await offline(options);
    return other[method](body).finally(other.close);
  },
  async timeHints(first, count) {
    const started = performance.now();
    for (let deal = first; deal < first + count; deal++) await coach.hint({ deal });
    return (performance.now() - started) / 1000;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [method, ...parameters] = JSON.parse(line);
  const answer = await methods[method](...parameters).catch((error) => {
    if (error instanceof ApiError) return error.problem;
    throw error;
  });
  console.log(JSON.stringify(answer));
}
