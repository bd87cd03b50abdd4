/** What the gateway and the page send each other. `python -m tests.page_types` writes this file. */

/**
 * @typedef {{name: string, chips: string, kept: Record<string, string>, is_host: boolean}} Me
 * @typedef {{table: string, watch: boolean, last_bet: number, side_bets: Record<string, number>, muted: string[]}}
 *   Whereabouts
 * @typedef {{name: string, title: string, text: string, stands_out: boolean, players: string, taken: number, seats:
 *   number, playing: boolean, can_close: boolean}} Listing
 * @typedef {{name: string, title: string, facts: string[]}} Table
 * @typedef {{cards: (string | null)[], said: string, total: string, note: string, tone: string, stake: string,
 *   doubled: boolean, live: boolean, delays: number[]}} Hand
 * @typedef {{label: string, stake: string, tone: string}} Spot
 * @typedef {{backer: string, name: string, colour: number, text: string, tone: string, is_settled: boolean}} Mark
 * @typedef {{name: string, colour: number, me: boolean, bot: boolean, chips: string, stake: string, stack: number[],
 *   spots: Spot[], paid: number[], won: boolean, hands: Hand[], turn: boolean, tone: string, note: string, backers:
 *   Mark[], glance: [string, string], trick: [string, string], side: "foot" | "left" | "right", place: number}} Seat
 * @typedef {{place: string, name: string, chips: string, colour: number, note: string}} Place
 * @typedef {{tone: string, why: string, amount: string, is_blackjack: boolean}} Result
 * @typedef {{deal: string, dealer: Hand, seats: Seat[], motto: string[], rules: string[], board: Place[], podium:
 *   Place[], shoe: number | null, shoe_note: string, result: Result | null, rounds_left: string, ranking: Place[],
 *   behind: Mark[], tip: string, again: string, has_awards: boolean}} Felt
 * @typedef {{id: string, label: string, key: string, note: string}} Choice
 * @typedef {{id: string, label: string, key: string, note: string, on: boolean}} Side
 * @typedef {{id: string, name: string, colour: number, total: string, stake: string, is_barred: boolean, is_marked:
 *   boolean, leads: boolean}} Target
 * @typedef {{round: number, largest: number, repeat: number, chips: number[], rungs: number[], text: string,
 *   can_go_all_in: boolean, offers: [number, string][], is_free: boolean}} Stakes
 * @typedef {{topic: string, number: number, title: string, text: string, asks: boolean, spelt: boolean, choices:
 *   Choice[], barred: Choice[], unaffordable: Choice[], sides: Side[], targets: Target[], stakes: Stakes | null}}
 *   Prompt
 * @typedef {{text: string, chips: number, sides: string, problem: string}} Preview
 * @typedef {{about: string, text: string, brief: string, asks: boolean, choices: Choice[]}} Aside
 * @typedef {{number: number, score: string, piles: [string, Hand][], headline: string, tone: string, sentences:
 *   string[], choices: Choice[]}} Lesson
 * @typedef {{key: string, label: string, help: string, value: string | boolean, choices: string[], rule: boolean,
 *   problem: string}} Field
 * @typedef {{fields: Field[], remark: string}} Form
 * @typedef {{type: "MenuEntry", label: string, line: string}} MenuEntry
 * @typedef {{type: "MenuGroup", label: string, entries: MenuEntry[], has_switches: boolean}} MenuGroup
 * @typedef {{commands: Record<string, string>, open_field: Record<string, string>, reserved: string}} Keys
 * @typedef {{seconds: number, whole: number}} Clock
 * @typedef {{me: Me, whereabouts: Whereabouts, bookmark: string, last_chat: Record<string, number>, held: string,
 *   lobby: Listing[] | null, may_open: boolean, table: Table | null, felt: Felt | null, prompt: Prompt, preview:
 *   Preview | null, asides: Aside[], lesson: Lesson | null, reactions: [string, string][], form: Form | null, edge:
 *   string | null, menu: (MenuEntry | MenuGroup)[], keys: Keys, trouble: string, clock: Clock | null}} State
 * @typedef {{name: string, colour: number}} Who
 * @typedef {{title: string, line: string, left: string[], sign: string, right: string[], people: Who[]}} Panel
 * @typedef {{type: "waiting", people: Who[], panels: Panel[], last_time: string}} Waiting
 * @typedef {{name: string, colour: number, place: string, score: string, note: string, tone: string, was: number |
 *   null}} Rung
 * @typedef {{type: "opening", panels: Panel[], rungs: Rung[]}} Opening
 * @typedef {{name: string, colour: number, hands: Hand[], state: "" | "away" | "hero" | "sealed" | "thinking" |
 *   "victim", figure: string, tone: string, chips: string, note: string, trick: string}} Tile
 * @typedef {{type: "tiles", deal: string, dealer: Hand, tiles: Tile[], payoff: [string, number, string][]}} Tiles
 * @typedef {{name: string, colour: number, before: Hand | null, after: Hand | null}} Party
 * @typedef {{type: "trick", number: number, kind: string, by: Party, on: Party}} Trick
 * @typedef {{name: string, colour: number, total: string, is_saved: boolean}} Hope
 * @typedef {{type: "draw", dealer: Hand, busting: string[], hopes: Hope[]}} Draw
 * @typedef {{type: "scores", rungs: Rung[], hidden: number}} Scores
 * @typedef {{type: "Graph", lines: [string, number[]][], low: string, high: string, span: string, summary: string,
 *   colours: number[]}} Graph
 * @typedef {{type: "podium", rungs: Rung[], is_won: boolean, moments: [string, string][], graph: Graph | null}}
 *   Podium
 * @typedef {{type: "Code", modules: boolean[][]}} Code
 * @typedef {{link: string, code: Code}} Invitation
 * @typedef {{scene: Waiting | Opening | Tiles | Trick | Draw | Scores | Podium, headline: string, detail: string,
 *   corner: string, clock: Clock | null, says: string, mood: "calm" | "glad" | "sad" | "shocked" | "sly" | "tense",
 *   invitation: Invitation | null, talk: [string, string] | null}} Picture
 * @typedef {{type: "Headline", text: string, detail: string}} Headline
 * @typedef {{type: "Prose", title: string, paragraphs: string[], bulleted: boolean, folded: boolean}} Prose
 * @typedef {{type: "Terms", title: string, entries: [string, string][], folded: boolean}} Terms
 * @typedef {{name: string, cells: string[], net: number, mine: boolean, colour: number}} Row
 * @typedef {{type: "Grid", title: string, columns: string[], rows: Row[]}} Grid
 * @typedef {{type: "Series", amounts: number[], low: string, high: string, span: string, summary: string}} Series
 * @typedef {{decks: number, penetration: number, deal: string, hole_card: string, dealer_hits_soft_17: boolean,
 *   blackjack_pays: string, double: string, double_after_split: boolean, split_hands: number, resplit_aces: boolean,
 *   surrender: boolean, insurance: boolean, aces: string, twenty_one_wins: boolean, charlie: number, dealer_charlie:
 *   boolean, hit_split_aces: boolean, side_bets: string[]}} Rules
 * @typedef {{code: string, move: string, mark: string}} Cell
 * @typedef {{label: string, rows: [string, number, number][], cells: Cell[]}} Line
 * @typedef {{title: string, kind: string, lines: Line[]}} Section
 * @typedef {{cell: Cell, text: string}} Meaning
 * @typedef {{mark: string, text: string, spots: [number, number, number][]}} Footnote
 * @typedef {{rules: Rules, up_cards: string[], blocks: Section[], legend: Meaning[], footnotes: Footnote[]}} Sheet
 * @typedef {{type: "Chart", sheet: Sheet, spot: [number, number, number] | null}} Chart
 * @typedef {{label: string, line: string, note: string, asks: string, field: string, closes: boolean, then: string}}
 *   Button
 * @typedef {{type: "Commands", entries: Button[], title: string, folded: boolean}} Commands
 * @typedef {{type: "Copyable", title: string, text: string}} Copyable
 * @typedef {{type: "Hands", name: string, said: string}} Hands
 * @typedef {Headline | Prose | Terms | Grid | Series | Graph | Chart | Commands | Copyable | Hands | Code} Block
 * @typedef {{turn: number, sentences: string[], values: [string, string, string, boolean][], unit: string, aside:
 *   string, best: string}} Hint
 * @typedef {{felt: Felt, caption: string}} Frame
 * @typedef {{facts: string[], back: number, known: string, has_older: boolean, frames: Frame[]}} Replay
 * @typedef {{type: "greeting", version: string, needs_password: boolean, at: number} | {type: "welcome", name:
 *   string, at: number} | {type: "refused", field: string, text: string, can_knock: boolean, is_knocking: boolean,
 *   can_claim: boolean, at: number} | {type: "trouble", text: string, at: number} | {type: "ended", code: string,
 *   text: string, at: number} | {type: "state", changes: Partial<State>, spoken: string, at: number} | {type: "news",
 *   text: string, tone: string, speaker: string, seconds: number, unplaced: number, buttons: [string, string][],
 *   colour: number, at: number} | {type: "moment", kind: string, names: string[], colour: number, words: string, at:
 *   number} | {type: "arrived", table: string, at: number} | {type: "happened", what: "lapsed" | "moved on" |
 *   "placed" | "stale", at: number} | {type: "hint", hint: Hint, at: number} | {type: "page", title: string, blocks:
 *   (Headline | Prose | Terms | Grid | Series | Graph | Chart | Commands | Copyable | Hands | Code)[], opens:
 *   boolean, at: number} | {type: "replay", replay: Replay, opens: boolean, at: number} | {type: "form", form: Form,
 *   at: number} | {type: "download", text: string | null, name: string, progress: string, at: number} | {type:
 *   "secret", question: string, at: number} | {type: "unsaid", text: string, at: number} | {type: "theme", theme:
 *   string | null, at: number} | {type: "pong", at: number} | {type: "picture", changes: Partial<Picture>, at:
 *   number}} Message
 * @typedef {{type: "ping", heard?: number} | {type: "hello", name: string, token: string, session: string,
 *   reconnecting?: boolean, returning?: boolean, password?: string, pin?: string, link_key?: string, claims?:
 *   boolean, knock?: boolean, page?: string, table?: string, watch?: boolean, last_bet?: number, side_bets?:
 *   Record<string, number>, muted?: string[], last_chat?: Record<string, number>, bookmark?: string, sent_bet?:
 *   number | null, kept?: Record<string, string>, zone?: number, heard?: number} | {type: "watch", table: string,
 *   password: string, page: string, heard?: number} | {type: "answer", topic: string, number: number, choice?:
 *   string, amount?: string, heard?: number} | {type: "draft", amount: string, heard?: number} | {type: "line", text:
 *   string, heard?: number} | {type: "secret", text: string, heard?: number} | {type: "aside", about: string, choice:
 *   string, heard?: number} | {type: "received", heard?: number} | {type: "skip", heard?: number} | {type: "friend",
 *   name: string, heard?: number} | {type: "replay", back: number, heard?: number} | {type: "field", key: string,
 *   value: string | boolean, heard?: number} | {type: "open", heard?: number}} Sent
 */

export {};
