/** One position: its value and its moves, to look through or to play against the table. */

import type { Answer, Integer, MatchState, Move, Outcome, Position, TableInfo } from "pilebase";

import { Board } from "./board";
import { byId, make, onClick, prose } from "./dom";
import { type Remote, Stopped, attempt } from "./remote";
import { briefly, count, detail } from "./words";
import type { Step } from "./worker";

const FIRST_MOVES = 150;
const MOST_MOVES = 4000;
/** What a move is to the one who makes it, by what it leaves the other. */
const FOR_THE_MOVER: Record<Outcome, Outcome> = { win: "lose", lose: "win", draw: "draw" };
const VERB: Record<Outcome, string> = { win: "wins", lose: "loses", draw: "draws" };
const ENDING: Record<Outcome, string> = {
  win: "You have won.",
  lose: "The table has won.",
  draw: "The game is drawn.",
};

function badge({ outcome, grundy, remoteness }: Move): HTMLElement {
  if (outcome === undefined) {
    return make("span", "badge", "outside the table");
  }
  const own = FOR_THE_MOVER[outcome];
  const more = grundy !== undefined ? `, leaves ${grundy}` : remoteness !== undefined ? ` in ${remoteness + 1}` : "";
  return make("span", `badge ${own}`, VERB[own] + more);
}

export class PositionPanel {
  /** Hears of each position that is shown. */
  onShow: (answer: Answer) => void = () => {};

  readonly #remote: Remote;
  readonly #board = new Board((move) => void this.#run(() => this.#playOnBoard(move)));
  readonly #input = byId("typed", "input");
  readonly #send = byId("send", "button");
  readonly #answer = byId("answer", "p");
  readonly #notes = byId("position-notes", "div");
  readonly #title = byId("moves-title", "p");
  readonly #list = byId("moves", "ul");
  readonly #play = onClick("play", () => this.#run(() => this.#togglePlay()));
  readonly #back = onClick("take-back", () => this.#run(() => this.#takeBack()));
  readonly #reply = onClick("table-moves", () => this.#run(() => this.#letTableMove()));
  readonly #more = onClick("more-moves", () => this.#run(() => this.#show(this.#position, 3 * this.#limit)));
  #position = "";
  #limit = FIRST_MOVES;
  #hasRules = false;
  #match: MatchState | undefined;
  #isTablesTurn = false;
  #isWaiting = false;
  /** Counts the pieces of work, so that one which is overtaken can tell. */
  #turn = 0;

  constructor(remote: Remote) {
    this.#remote = remote;
    byId("ask", "form").addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#input.value;
      void this.#enter(text, text);
    });
  }

  /** Shows the `wanted` position if the table has it, and else the table's example. */
  async setTable(info: TableInfo, wanted: string): Promise<void> {
    this.#board.setTable(info);
    this.#hasRules = info.rules !== null;
    const showExample = (): Promise<void> => this.#show(info.example);
    await this.#overtake(async () => {
      let isShown = wanted !== "";
      if (isShown) {
        await attempt(
          () => this.#show(wanted),
          () => (isShown = false),
        );
      }
      await (isShown ? undefined : showExample());
    });
  }

  /** Asks a position; in a game, moves to it. */
  choose(coordinates: Integer[]): Promise<void> {
    return this.#enter(coordinates, `-> ${coordinates.join(" ")}`);
  }

  /** A question stands by itself, so it need not wait for the last to be answered. */
  #enter(question: Position, move: string): Promise<void> {
    return this.#match ? this.#run(() => this.#move(move)) : this.#overtake(() => this.#show(question));
  }

  /** One thing at a time, since a second click would be about a position that has gone. */
  async #run(work: () => Promise<void>): Promise<void> {
    if (!this.#isWaiting) {
      await this.#overtake(work);
    }
  }

  /** Whatever is under way will not be shown. */
  async #overtake(work: () => Promise<void>): Promise<void> {
    const turn = ++this.#turn;
    this.#isWaiting = true;
    this.#answer.ariaBusy = "true";
    await attempt(work, ({ message }) => {
      this.#notes.replaceChildren(prose("fault", message));
      if (!this.#match) {
        this.#clear();
      }
    });
    if (turn === this.#turn) {
      this.#isWaiting = false;
      this.#answer.ariaBusy = null;
    }
  }

  /** Calls the worker, and stops the caller if it is overtaken meanwhile. */
  readonly #call: Remote["call"] = (method, ...args) => {
    const turn = this.#turn;
    return this.#remote.call(method, ...args).finally(() => {
      if (turn !== this.#turn) {
        throw new Stopped();
      }
    });
  };

  /** The last answer must not stand beside a question that has none. */
  #clear(): void {
    [this.#answer, this.#title, this.#list].forEach((element) => element.replaceChildren());
    delete this.#answer.dataset.value;
    this.#more.hidden = this.#play.disabled = true;
  }

  async #show(position: Position, limit = FIRST_MOVES): Promise<void> {
    this.#setMatch(undefined);
    const { answer, moves, more, notes } = await this.#call("ask", position, limit);
    this.#limit = limit;
    this.#input.value = answer.position;
    this.#answer.replaceChildren("The player to move ", make("strong", "", VERB[answer.outcome]), `${detail(answer)}.`);
    this.#notes.replaceChildren(...notes.map((note) => prose("note", note)));
    const listed = more ? "Some of the moves" : count(moves.length, "move");
    this.#title.textContent =
      moves.length > 0 ? `${listed}, the best first, each with its result for whoever makes it.` : "";
    this.#more.hidden = !more || 3 * limit > MOST_MOVES;
    this.#play.disabled = !this.#hasRules || moves.length === 0;
    this.#display(answer, moves, (move) => (move.position ? this.#show(move.position) : Promise.resolve()));
  }

  #display(answer: Answer, moves: Move[], choose: (move: Move) => Promise<void>, before?: Integer[]): void {
    const item = (move: Move): HTMLElement => {
      const button = make("button", "", make("code", "", move.text.replace(" -> ", " → ")), badge(move));
      button.addEventListener("click", () => void this.#run(() => choose(move)));
      return make("li", "", button);
    };
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.replaceChildren(...moves.map(item));
    this.#list.scrollTop = 0;
    if (hadFocus) {
      (this.#list.querySelector("button") ?? this.#input).focus({ preventScroll: true });
    }
    this.#position = answer.position;
    this.#answer.dataset.value = briefly(answer);
    this.#board.show(answer.parts, moves, before);
    this.onShow(answer);
  }

  #setMatch(match: MatchState | undefined): void {
    this.#match = match;
    this.#play.textContent = match ? "Stop playing" : "Play from here";
    this.#play.classList.toggle("main", !match);
    this.#send.textContent = match ? "Move" : "Ask";
    this.#input.ariaLabel = match ? "Your move" : "Position";
    this.#input.placeholder = match?.moves[0]?.text.split(" -> ")[0] ?? "";
    this.#back.hidden = this.#reply.hidden = !match;
    this.#back.disabled = match?.movesMade === 0;
    this.#reply.disabled = match?.over ?? false;
  }

  async #togglePlay(): Promise<void> {
    if (this.#match) {
      return this.#position ? this.#show(this.#position) : this.#setMatch(undefined);
    }
    this.#showMatch(await this.#call("begin", this.#position));
  }

  async #playOnBoard(move: Move): Promise<void> {
    this.#match ??= await this.#call("begin", this.#position);
    await this.#move(this.#indexOf(move));
  }

  /** Past the moves that a match lists, its text must do. */
  #indexOf(move: Move): number | string {
    const index = this.#match?.moves.findIndex(({ text }) => text === move.text) ?? -1;
    return index >= 0 ? index : move.text;
  }

  async #move(move: number | string): Promise<void> {
    const state = await this.#step({ move });
    if (state.over) {
      return this.#showMatch(state, true);
    }
    await this.#letTableMove();
  }

  async #letTableMove(): Promise<void> {
    const before = this.#match?.parts[0];
    const state = await this.#step("best");
    this.#showMatch(state, false, before);
    this.#notes.replaceChildren(make("p", "", "The table played ", make("code", "", state.last?.text ?? "")));
  }

  /** Back to the player's last turn. */
  async #takeBack(): Promise<void> {
    this.#showMatch(await this.#step({ back: this.#isTablesTurn ? 1 : 2 }));
  }

  async #step(step: Step): Promise<MatchState> {
    return (this.#match = await this.#call("step", step));
  }

  #showMatch(state: MatchState, isTablesTurn = false, before?: Integer[]): void {
    this.#setMatch(state);
    this.#isTablesTurn = isTablesTurn;
    const outcome = isTablesTurn ? FOR_THE_MOVER[state.outcome] : state.outcome;
    const prospect = [
      "Your move at ",
      make("code", "", state.position),
      ". With best play you ",
      make("strong", "", outcome),
    ];
    this.#answer.replaceChildren(
      ...(state.over ? [make("strong", "", ENDING[outcome])] : [...prospect, `${detail(state)}.`]),
    );
    this.#input.value = "";
    this.#notes.replaceChildren();
    this.#title.textContent = state.more
      ? "The first moves. Type any other."
      : state.over
        ? ""
        : "Choose a move, or type it.";
    this.#more.hidden = true;
    this.#play.disabled = false;
    this.#display(state, state.moves, (move) => this.#move(this.#indexOf(move)), before);
  }
}
