// The types that the page's JSDoc names. Those of the API come from its OpenAPI document.

type Schemas = import("../../../client/generated/schema.js").components["schemas"];
type Problem = import("./api.js").Problem;

type Position = Schemas["Position"];
type Place = Schemas["Place"];
type Rules = Schemas["Rules"];
type BareMove = Schemas["MoveToPlay"];
type Move = Schemas["Move"];
type Inspection = Pick<
  Schemas["Inspection"],
  "won" | "no_moves" | "can_finish" | "finish" | "legal_moves" | "auto_before"
>;

type Pile = { place: Place; cards: string[] };
type Point = { x: number; y: number };

type PlayedMove = BareMove & {
  notation?: string;
  /** Autoplay made it. */
  automatic?: boolean;
  /** It is undone together with the move before. */
  joined?: boolean;
};

interface Game {
  id: string;
  start: Position;
  rules: Rules;
  /** All that moved, in order. */
  moves: PlayedMove[];
  autoplaySwitched: boolean;
  /** The policy that returns when autoplay is switched on again. */
  lastAutoplay?: Rules["autoplay"];
  deal?: number | null;
  difficulty?: string;
  score?: number | null;
  warnings?: Problem[];
  /** Only the daily deal has these. */
  date?: string;
  label?: string | number | null;
}

interface SavedGame {
  name: string;
  game: Game;
  savedAt: number;
}

interface DailyResult {
  date: string;
  request: Schemas["ResultRequest"] & { assisted: boolean };
  /** With neither of these, it has yet to reach the service. */
  receipt?: Schemas["Receipt"];
  refusal?: Problem;
}

interface Action {
  /** A key of the catalogue, with the `values` for its blanks. */
  label: string;
  values?: object;
  run: () => unknown;
  main?: boolean;
  disabled?: boolean;
  /** A quick second press is meant. */
  repeats?: boolean;
}

interface Message {
  /** It picks the colour. */
  topic: string;
  title: string;
  text?: string;
  /** In small print. */
  note?: string;
  actions?: Action[];
  /** Runs when the next thing is said. */
  onReplaced?: () => void;
}

type ElementWithId<Id extends string> = Id extends `${string}-dialog`
  ? HTMLDialogElement
  : Id extends `${string}-form`
    ? HTMLFormElement
    : Id extends "autoplay" | "light-switch" | "key"
      ? HTMLInputElement
      : HTMLElement;
