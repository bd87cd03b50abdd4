/** The shapes that the gateway sends; `state.py` makes them. This file is for the type checker alone. */

/**
 * @typedef {{cards: (string | null)[], said: string, total: string, stake: string, note: string,
 *   doubled: boolean, tone: string, live: boolean}} Hand
 * @typedef {{name: string, me: boolean, bot: boolean, chips: string, stake: string, stack: number[],
 *   hands: Hand[], turn: boolean, note: string, tone: string}} Seat
 * @typedef {{place: string, name: string, chips: string}} Place
 * @typedef {{deal: string, dealer: Hand, seats: Seat[], motto: string[], rules: string[], podium: Place[],
 *   shoe: number | null, shoeNote: string,
 *   result: {tone: string, headline: string, net: string, text: string, is_mine: boolean} | null,
 *   roundsLeft: string, ranking: Place[]}} Felt
 * @typedef {{name: string, title: string, facts: string[]}} Table
 * @typedef {{name: string, title: string, canClose: boolean, facts: string[], players: string, taken: number,
 *   seats: number, playing: boolean}} Listing
 *
 * @typedef {{id: string, label: string, key: string, note: string}} Choice
 * @typedef {Choice & {on: boolean}} Side
 * @typedef {{text: string, brief: string, asks: boolean, choices: Choice[]}} Call
 * @typedef {{round: number, largest: number, repeat: number, chips: number[], rungs: number[],
 *   text: string}} Stakes
 * @typedef {{topic: string, number: number, title: string, text: string, asks: boolean, spelt: boolean,
 *   choices: Choice[], barred: Choice[], unaffordable: Choice[], sides: Side[], stakes: Stakes | null}} Prompt
 * @typedef {{seconds: number, whole: number}} Clock
 * @typedef {{turn: number, sentences: string[], values: [string, string, boolean][], unit: string,
 *   aside: string}} Hint
 * @typedef {{text: string, chips: number, sides: string, problem: string}} Preview
 * @typedef {{text: string, tone: string, speaker: string, seconds: number, unplaced: number}} News
 *
 * @typedef {{label: string, line: string}} MenuEntry
 * @typedef {{name: string, usage: string, help: string}} Command
 * @typedef {{type: "Prose", title: string, paragraphs: string[], bulleted: boolean}} Prose
 * @typedef {{type: "Terms", title: string, entries: [string, string][]}} Terms
 * @typedef {{type: "Grid", title: string, columns: string[],
 *   rows: {name: string, cells: string[], net: number, mine: boolean}[]}} Grid
 * @typedef {{type: "Series", amounts: number[], low: string, high: string, span: string,
 *   summary: string}} Series
 * @typedef {{type: "Graph", lines: [string, number[]][], low: string, high: string, span: string,
 *   summary: string}} Graph
 * @typedef {{code: string, move: string, mark: string}} Cell
 * @typedef {{type: "Chart", spot: number[] | null, sheet: {up_cards: string[], legend: {cell: Cell, text: string}[],
 *   blocks: {title: string, lines: {label: string, cells: Cell[]}[]}[]}}} Chart
 * @typedef {{type: "Commands", entries: [string, string][]}} Commands
 * @typedef {{type: "Link", title: string, text: string}} Link
 * @typedef {{type: "Code", modules: boolean[][]}} Code
 * @typedef {Prose | Terms | Grid | Series | Graph | Chart | Commands | Link | Code} Block
 * @typedef {{facts: string[], back: number, known: string, hasOlder: boolean,
 *   frames: {felt: Felt, caption: string}[]}} Replay
 * @typedef {{key: string, label: string, help: string, value: string | boolean, choices: string[],
 *   rule: boolean}} Field
 * @typedef {{fields: Field[], remark: string, problem: {key: string, text: string} | null}} Form
 *
 * @typedef {{me: {name: string, chips: string, kept: Record<string, string>, host_key: string},
 *   whereabouts: import("./address.js").Whereabouts, lobby: Listing[] | null,
 *   table: Table | null, felt: Felt | null, prompt: Prompt, menu: MenuEntry[], host: Command[],
 *   bookmark: string, lastChat: number, mayOpen: boolean, form: Form | null,
 *   preview: Preview | null, call: Call | null, edge: string | null, trouble: string, clock: Clock | null}} State
 *
 * @typedef {{type: "greeting", version: string, needsPassword: boolean}
 *   | {type: "welcome", name: string}
 *   | {type: "refused", field: string, text: string}
 *   | {type: "ended" | "trouble", code: string, text: string}
 *   | {type: "state", changes: Partial<State>, spoken: string}
 *   | ({type: "news"} & News)
 *   | {type: "arrived", table: string}
 *   | {type: "hint", hint: Hint}
 *   | {type: "page", title: string, blocks: Block[], opens: boolean}
 *   | {type: "replay", replay: Replay, opens: boolean}
 *   | {type: "form", form: Form}
 *   | {type: "download", name: string, text: string | null}
 *   | {type: "secret", question: string}
 *   | {type: "unsaid", text: string}
 *   | {type: "theme", theme: string | null}
 *   | {type: "outdated" | "placed" | "lapsed" | "pong"}} Message
 */

export {};
