// The types used in the page's JSDoc. The API's types are generated from its OpenAPI document.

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
  /** The move was made by autoplay. */
  automatic?: boolean;
  /** Undo takes it back together with the previous move, as in a rescue. */
  joined?: boolean;
};

interface Game {
  id: string;
  start: Position;
  rules: Rules;
  /** Every move in order, including automatic ones. */
  moves: PlayedMove[];
  /** Autoplay was switched after the first move, so requests must list the automatic moves. */
  autoplaySwitched: boolean;
  /** The rule to restore when autoplay is switched on again. */
  lastAutoplay?: Rules["autoplay"];
  deal?: number | null;
  difficulty?: string;
  warnings?: Problem[];
  /** Only a daily deal has these. The main track has no `track`. */
  date?: string;
  dealId?: string;
  track?: string;
  label?: string | number | null;
}

interface SavedGame {
  name: string;
  game: Game;
  savedAt: number;
}

interface DailyResult {
  date: string;
  track?: string;
  request: Schemas["ResultRequest"] & { assisted: boolean };
  /**
   * With neither a receipt nor a refusal, the result has not reached the service yet.
   * A receipt that an earlier release saved has no `rank` or `streak`.
   */
  receipt?: Omit<Schemas["Receipt"], "rank" | "streak"> & Partial<Schemas["Receipt"]>;
  refusal?: Problem;
}

/** A button in a message or a notice. */
interface Action {
  /** A key in locale/en.js. `values` fills in the text's placeholders. */
  label: string;
  values?: object;
  run: () => unknown;
  main?: boolean;
  disabled?: boolean;
  /** A double click counts as two presses. */
  repeats?: boolean;
}

interface Message {
  /** The kind of message. The style sheet chooses the colour by it. */
  topic: string;
  title: string;
  text?: string;
  /** Shown in small print beside the buttons. */
  note?: string;
  actions?: Action[];
  /** Called when another message replaces this one. */
  onReplaced?: () => void;
}

/** The type of the element that has this id in index.html. */
type ElementWithId<Id extends string> = Id extends `${string}-dialog`
  ? HTMLDialogElement
  : Id extends `${string}-form`
    ? HTMLFormElement
    : Id extends "autoplay" | "verdict-switch" | "key"
      ? HTMLInputElement
      : HTMLElement;
