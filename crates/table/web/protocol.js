// The JSON that the server sends. Only the type checker reads this file.
//
// A *key* names a thing on the table. An argument of a choice has the key of the thing that stands
// for it, which is how a click becomes a choice. A side is given by its position in `sides`.

/**
 * @typedef {object} Scene
 * @property {string} stamp
 * @property {string} title
 * @property {string} subtitle
 * @property {number} edition Changes when the rules are reloaded.
 * @property {boolean} playable
 * @property {{number: number, text: string} | null} notice
 * @property {string | null} diagnostics
 * @property {You} you
 * @property {Watching} watching
 * @property {{turn: number | null, phases: Stages | null, steps: Stages | null}} clock
 * @property {Rule[]} sequence
 * @property {Field[]} options
 * @property {Field[]} next_options As a new game offers them.
 * @property {Proposal | null} proposal
 * @property {Side[]} sides
 * @property {Holdings} middle
 * @property {Board[]} boards
 * @property {Roster[]} rosters
 * @property {Card | null} card
 * @property {string[]} dice
 * @property {Prompt} prompt
 * @property {Line[]} log Its last lines.
 * @property {boolean} earlier Whether the log has more.
 * @property {Record<number, Input>} inputs
 */

/**
 * @typedef {{side: number | null, umpire: boolean, sees_all: boolean, manages: boolean,
 *   restarts: boolean, undoes: boolean, host: boolean, takes_over: boolean}} You
 * @typedef {{number: number, new_game: boolean, by: string | null, asks_you: boolean,
 *   unheard: string, may_insist: boolean}} Proposal
 * @typedef {{mode: "play" | "umpire" | "bots" | "record", secrets: boolean, paused: boolean,
 *   pace: number, record: [played: number, all: number] | null}} Watching
 * @typedef {{name: string, bot: string | null, seat: "yours" | "free" | "taken" | "away" | "none",
 *   may_sit: boolean, may_stand: boolean, may_swap: boolean, score: Fact | null,
 *   holdings: Holdings}} Side
 * @typedef {{names: string[], now: number | null, fix: Fix | null}} Stages
 * @typedef {{name: string, step: boolean, text: string, parts: Rule[]}} Rule
 * @typedef {{kind: string, text: string}} Line
 */

/**
 * @typedef {{name: string, text: string, fix?: Fix}} Fact
 * @typedef {{cell: string, value: string, input: number}} Fix
 * @typedef {{tracks: Track[], piles: Pile[]}} Holdings
 * @typedef {{name: string, cells: Reading[]}} Track
 * @typedef {{fact: Fact, chips: {key: string | null, text: string}[] | null, share: number | null,
 *   side: number | null, number: boolean}} Reading
 * @typedef {{name: string, count: number, cards: Card[] | null, stock: boolean}} Pile
 * @typedef {{key: string, title: string, name: string, suit: string, label: string,
 *   figures: [string, string][], effects: {name: string, story: string, text: string}[]}} Card
 * @typedef {{name: string, rows: Piece[]}} Roster
 * @typedef {{key: string, name: string, side: number | null, out: boolean, cell: string | null,
 *   facts: Fact[]}} Piece
 */

/**
 * @typedef {FieldBoard | MapBoard} Board
 * @typedef {[number, number]} Pair
 * @typedef {{shape: "field", size: Pair, unit: string, counters: Counter[], notes: string[],
 *   features: {name: string, corners: [Pair, Pair]}[]}} FieldBoard
 * @typedef {{shape: "hexes" | "squares" | "areas", size: Pair, spaces: Space[], links: Pair[],
 *   borders: Border[], counters: Counter[], notes: string[]}} MapBoard
 * @typedef {{key: string, name: string, at?: Pair, ground: string | null, owner: number | null,
 *   words: string[], tokens: Token[], facts: Fact[]}} Space
 * @typedef {{side: number | null, text: string, title: string}} Token
 * @typedef {{name: string, crosses: boolean, pairs: Pair[]}} Border
 * @typedef {{key: string | null, name: string, side: number | null, at: number[], landmark: boolean,
 *   sort: string, ratings: string[], tally: string | null, flagged: boolean}} Counter
 */

/**
 * @typedef {Choose | {kind: "wait" | "hand_over", side: number} | {kind: "enter", need: Need}
 *   | {kind: "prose", text: string} | {kind: "halted", why: string | null, shelved: boolean}
 *   | {kind: "over", text: string | null, winners: number[], scores: (Fact | null)[]}
 *   | {kind: "together" | "umpire" | "running"}} Prompt
 * @typedef {{kind: "choose", side: number, offers: {name: string, fields: string[]}[],
 *   actions: {offer: number, args: Argument[]}[], piece: string | null, story: string | null}} Choose
 * @typedef {{key: string, text: string}} Argument
 * @typedef {{question: string, dice: number, outcomes: [name: string, label: string][],
 *   default: string | null, takes: string}} Need
 */

/**
 * @typedef {{kind: "flag" | "one" | "many" | "point" | "text", takes: string,
 *   options: {value: string, label: string, key: string | null}[]}} Input
 * @typedef {{name: string, label: string, value: string, input: Input}} Field
 * @typedef {{id: number, name: string, kind: string, doc: string, fields: Field[],
 *   modifies: boolean}} Chart
 * @typedef {{text: string, chance: string, share: number, amount: boolean}} Outcome
 * @typedef {{modifiers: {name: string, rows: [string, string][], total: string}[],
 *   outcomes: Outcome[], notes: string[]}} Odds
 */

export {};
