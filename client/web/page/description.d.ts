// The JSON of `client/core/src/description/`, and what else passes between the scripts and the module.

export interface Visit {
  /** The link without its `code`. */
  page: string;
  code: string;
  /** Empty for the one that is kept. */
  name: string;
  keepsName: boolean;
  role: "player" | "spectator" | "screen" | "pad" | "gamepad";
  hidesCode: boolean;
  link: Link;
  /** With commas between. */
  languages: string;
  prefersLight: boolean;
  prefersStillness: boolean;
}

export interface Link {
  dial(): void;
  send(message: Uint8Array<ArrayBuffer>): void;
  sendDatagram(datagram: Uint8Array<ArrayBuffer>): void;
  hangUp(): void;
  token(): string | undefined;
  keepToken(token: string): void;
  end(why: string): void;
}

export type Sight = [Outline, About, Colors, Hint[] | null];
export type Overlay = [Live | null, Label[], Panel | null];
export type Colors = Record<string, number | number[]>;

export interface About {
  message: string | null;
  language: string;
  room: string | null;
  plays: boolean | null;
  role: "whole" | "pad" | "screen";
  hides_code: boolean;
}
export interface Outline {
  layers: Description[];
  anywhere: Offer[];
  alarm: string | null;
  outage: string | null;
}
export interface Description {
  serial: number;
  name: string;
  kind: "title" | "page" | "reading" | "stage" | "field" | "dialog" | "line";
  title: string;
  status: string;
  blocks: Block[];
  footnote: string;
  offers: Offer[];
}
export interface Offer {
  action: string;
  label: string;
  rank: "main" | "beside" | "menu" | "rare" | "unlisted";
}

export interface Blocks {
  logo: string;
  verdict: string;
  passage: Passage;
  record: { label: string; text: string };
  names: { label: string; names: string[]; count: number };
  table: Table;
  standings: Table;
  podium: { place: number; name: string; is_own: boolean }[];
  "line-up": Player[];
  backing: { label: string; choices: { action: string; player: Player }[] };
  rules: { text: string; options: string };
  controls: Controls;
  pad: Pad;
  shortcuts: undefined;
  list: Item[];
  form: Item[];
  toggles: { label: string; toggles: Item[] };
  cards: Card[];
  tabs: Offer[];
  index: Offer[];
  entry: { label: string; text: string; is_secret: boolean };
  invite: { notes: Passage[]; text: string | null; link: string | null; is_pressing: boolean; offers: Offer[] };
  code: string;
  chat: { talk: Remark[]; news: Remark[]; heard: number };
  field: string;
  preview: string;
}
export type Block = "shortcuts" | Partial<Blocks>;

export interface Passage {
  text: string;
  tone: string;
}
export interface Hint {
  key: string;
  label: string;
}
export interface Controls {
  game: string;
  hints: Hint[];
  thumb: string;
  follows_pointer: boolean;
  is_drawn_on: boolean;
  fire: string | null;
}
export interface Remark {
  at: { secs: number; nanos: number };
  from: string | null;
  text: string;
}
export interface Card {
  action: string;
  game: string;
  title: string;
  about: string;
  players: string;
  best: string | null;
  votes: number;
  voters: string;
  is_chosen: boolean;
}

export interface Item {
  action: string;
  tag: string;
  label: string;
  about: string;
  group: string;
  details: string[];
  names: string[];
  passages: Passage[];
  control: Control;
  value: string;
  shown: string | null;
  offers: Offer[];
}
export interface Choice {
  value: string;
  label: string;
}
export type Control =
  | { type: "button" | "switch" | "key" }
  | { type: "choice"; choices: Choice[] }
  | { type: "number"; min: number; max: number; step: number }
  | { type: "text"; choices: Choice[]; file: string | null };

export interface Table {
  columns: { heading: string; has_figures: boolean }[];
  rows: { cells: Cell[]; is_own: boolean }[];
}
export interface Cells {
  text: Passage;
  name: { name: string; has_won: boolean; has_crown: boolean };
  seat: Mark;
  rating: { rating: number; change: number };
  bar: number;
}
export type Cell = "empty" | Partial<Cells>;

export interface Live {
  players: Player[];
  asides: string[];
  interruption: string | null;
  countdown: number | null;
  figures: string | null;
  progress: { frame: number; last: number; time: string; speed: number } | null;
}
export interface Mark {
  seat: number;
  hue: number;
}
export interface Player {
  mark: Mark;
  name: string;
  score: number | null;
  is_own: boolean;
  is_out: boolean;
  is_favourite: boolean;
}
export interface Pad {
  name: string;
  mark: Mark | null;
  job: string;
  warning: string | null;
}
export interface Label {
  text: string;
  at: [number, number];
  color: number;
  is_badge: boolean;
  is_news: boolean;
}
export interface Fact {
  label: string;
  figure: number;
  whole: number | null;
  seat: number | null;
}
export interface Panel {
  facts: Fact[];
  graph: number[];
  gauges: Fact[];
  tools: { label: string; value: string; offers: Offer[] }[];
  note: string;
}
