import type { components, paths } from "../generated/schema.js";

/** Every schema of the API, by its name in the OpenAPI document. */
export type Schemas = components["schemas"];

export type Position = Schemas["Position"];
export type Place = Schemas["Place"];
export type Move = Schemas["Move"];
export type MoveToPlay = Schemas["MoveToPlay"];
export type Rules = Schemas["RulesToUse"];
/** A shipped language, or the name of one that was added as a `.po` file. */
export type Language = Schemas["Language"] | (string & {});

type Json<Part> = Part extends { content: { "application/json": infer Value } } ? Value : never;
type Operation<Path extends keyof paths, Verb extends string> = paths[Path][Verb &
  keyof paths[Path]];

export type Body<Path extends keyof paths, Verb extends string = "post"> =
  Operation<Path, Verb> extends { requestBody: infer Part } ? Json<Part> : never;

export type Query<Path extends keyof paths> =
  Operation<Path, "get"> extends { parameters: { query?: infer Fields } } ? Fields : never;

export type Answer<Path extends keyof paths, Verb extends string = "post"> =
  Operation<Path, Verb> extends { responses: { 200: infer Part } } ? Json<Part> : never;

export interface CallOptions {
  /** On abort the call rejects with the signal's reason, and its job or search is cancelled. */
  signal?: AbortSignal;
}

export interface TrackOptions extends CallOptions {
  /** Which of the daily deals. The default is `main`. */
  track?: string;
}

export interface DayOptions extends TrackOptions {
  /** The player's zone, such as `Asia/Tokyo`. It counts only if the service has local dates. */
  timezone?: string;
}

export type Method<In, Out> = (body: In, options?: CallOptions) => Promise<Out>;
type Post<Path extends keyof paths> = Method<Body<Path>, Answer<Path>>;
type Got<Path extends keyof paths> = Promise<Answer<Path, "get">>;
type Get<Path extends keyof paths> = (query?: Query<Path>, options?: CallOptions) => Got<Path>;

/** One method for each route of the service. Dates are written as 2027-03-01. */
export interface Client {
  solve: Post<"/v1/solve">;
  hint: Post<"/v1/hint">;
  rescue: Post<"/v1/rescue">;
  analyze: Post<"/v1/analyze">;
  review: Post<"/v1/review">;
  rate: Post<"/v1/rate">;
  inspect: Post<"/v1/inspect">;
  verify: Post<"/v1/verify">;
  rules: Get<"/v1/rules">;

  deal(number: number, rules?: Rules, options?: CallOptions): Got<"/v1/deals/{number}">;
  randomDeal: Get<"/v1/deals/random">;

  /** The daily deal for `date`, or for today if no date is given. */
  daily(date?: string, options?: DayOptions): Got<"/v1/daily">;
  results(
    date: string,
    body: Body<"/v1/daily/{day}/results">,
    options?: TrackOptions,
  ): Promise<Answer<"/v1/daily/{day}/results">>;
  stats(date: string, options?: TrackOptions): Got<"/v1/daily/{day}/stats">;
  tracks: Get<"/v1/daily/tracks">;
  calendar: Get<"/v1/daily/calendar">;
  setDaily(
    date: string,
    body: Body<"/v1/daily/{day}", "put">,
    options?: TrackOptions,
  ): Promise<Answer<"/v1/daily/{day}", "put">>;
  dropDaily(date: string, options?: TrackOptions): Promise<Answer<"/v1/daily/{day}", "delete">>;

  job(
    id: string,
    query?: Query<"/v1/jobs/{job_id}">,
    options?: CallOptions,
  ): Got<"/v1/jobs/{job_id}">;
  cancelJob(id: string, options?: CallOptions): Promise<Answer<"/v1/jobs/{job_id}", "delete">>;

  healthz(options?: CallOptions): Got<"/healthz">;
  readyz(options?: CallOptions): Got<"/readyz">;
  metrics(options?: CallOptions): Promise<string>;
}

/** The fields that only the server gives: a move's reason. */
type ServerOnly = "reason" | "reason_card" | "reason_text" | "later_move";

/** The offline form of one of the server's answers: the same, without the server-only fields. */
export type Offline<Shape> = Shape extends (infer Item)[]
  ? Offline<Item>[]
  : Shape extends object
    ? { [Field in keyof Shape as Exclude<Field, ServerOnly>]: Offline<Shape[Field]> }
    : Shape;

/** A request body whose position and moves are objects. Only the server can read them as text. */
type WithoutText<Fields> = {
  [Field in keyof Fields]: Field extends "position"
    ? Position
    : Field extends "history" | "moves"
      ? MoveToPlay[]
      : Fields[Field];
};

type OfflinePost<Path extends keyof paths> = Method<WithoutText<Body<Path>>, Offline<Answer<Path>>>;

export interface OfflineCoach {
  deal: Client["deal"];
  randomDeal: Client["randomDeal"];
  solve: OfflinePost<"/v1/solve">;
  hint: OfflinePost<"/v1/hint">;
  rescue: OfflinePost<"/v1/rescue">;
  verify: OfflinePost<"/v1/verify">;
  /** Stops the search thread and cancels any searches. A later search starts a new thread. */
  close(): void;
}

type FromEither<Shape> =
  (Shape & { answered_by: "server" }) | (Offline<Shape> & { answered_by: "offline" });

type Shared = Exclude<keyof OfflineCoach, "close">;

export type ClientWithFallback = Omit<Client, Shared> & {
  [Name in Shared]: (
    ...parameters: Parameters<Client[Name]>
  ) => Promise<FromEither<Awaited<ReturnType<Client[Name]>>>>;
};

export interface ConnectOptions {
  key?: string;
  lang?: Language;
}

export interface FallbackOptions extends ConnectOptions {
  /** The result of `offline()`, awaited or not. It answers when the server cannot. */
  fallback: OfflineCoach | Promise<OfflineCoach>;
  /** How long to wait for the server before answering offline. The default is 2,000. */
  fallbackAfterMs?: number;
}

export function connect(url: string | URL, options: FallbackOptions): ClientWithFallback;
export function connect(url: string | URL, options?: ConnectOptions): Client;

/** The body of an error response (RFC 9457), with a stable `code`. */
export interface Problem {
  code: string;
  status?: number;
  title?: string;
  detail?: string;
  [parameter: string]: unknown;
}

/** The error for bad input or a failed request, online or offline. */
export class ApiError extends Error {
  constructor(problem: Problem, retryAfterMs?: number);
  /** The same as `problem.code`. It is `no_answer` if the service did not reply. */
  code: string;
  problem: Problem;
  /** The wait that the `Retry-After` header asked for, or 0 if there was none. */
  retryAfterMs: number;
}
