// The shell: it shows one view at a time, and joins it to everything that views share.

import { Board } from "../board/board.js";
import { picture } from "../board/picture.js";
import { WorkerClient } from "../worker/client.js";
import { Actions } from "./actions.js";
import { Address, hashOf } from "./address.js";
import { CommandLine } from "./command.js";
import { button } from "./controls.js";
import { byId, element, keyName, takesText } from "./dom.js";
import { LinkError } from "./fields.js";
import type { GridFiles } from "./files.js";
import { showKeys } from "./keys.js";
import { readLink } from "./link.js";
import { Notices } from "./notices.js";
import { Opener } from "./open.js";
import { save } from "./save.js";
import type { Shell, View } from "./view.js";

const ANNOUNCE_MS = 400;
const TOO_LARGE = "This grid is too large for a link. Save it to keep it or to pass it on.";

export class App implements Shell {
  readonly board = new Board(byId("board"));
  readonly notices = new Notices(byId("notices"));
  readonly worker = new WorkerClient((busy) => (byId("busy").hidden = !busy));
  readonly #address = new Address((fits) => {
    byId("link-warning").textContent = fits ? "" : TOO_LARGE;
  });
  readonly #commandLine = new CommandLine(byId("command"));
  readonly #tabs = new Map<View, HTMLElement>();
  readonly #actions: Actions;
  /** The link to the page as it opens, for when Back leads to an address with no hash. */
  readonly #opening: Promise<string | null>;
  #view: View;
  /** Whether a view has been shown yet. */
  #started = false;
  #announcement: number | undefined;

  constructor(makeViews: (shell: Shell) => [View, ...View[]]) {
    const views = makeViews(this);
    this.#view = views[0];
    this.#opening = hashOf(views[0]);
    for (const view of views) this.#addTab(view);
    for (const history of new Set(views.map((view) => view.history))) {
      history.subscribe(() => {
        if (this.#started && history === this.#view.history) this.#changed();
      });
    }

    const opener = new Opener(this.notices, (files) => this.#open(files));
    this.#actions = new Actions(byId("actions"), {
      undo: () => this.#view.history.undo(),
      redo: () => this.#view.history.redo(),
      open: () => opener.pick(),
      savePicture: () => void this.#savePicture(),
      saveGrid: () => save(this.#view.gridFile()),
      link: () => this.#link(),
    });
    byId("busy").append(button("Stop", () => this.worker.stop()));
    byId("command-save").addEventListener("click", () => save(this.#view.gridFile()));
    document.addEventListener("keydown", (event) => this.#key(event));
    window.addEventListener("hashchange", () => void this.#followLink());
  }

  async start(): Promise<void> {
    for (const hash of Address.others()) await this.#restore(hash);
    await this.#followLink();
    this.#view.history.forget();
    // Forgetting counts as a change, but the address should stay as it was given.
    this.#address.cancel();
  }

  announce(text: string): void {
    window.clearTimeout(this.#announcement);
    this.#announcement = window.setTimeout(() => {
      const region = byId("announcer");
      if (region.textContent !== text) region.textContent = text;
    }, ANNOUNCE_MS);
  }

  showCommand(): void {
    this.#commandLine.show(this.#view.command());
  }

  #addTab(view: View): void {
    const tab = element("button", { type: "button" }, view.title);
    tab.addEventListener("click", () => {
      this.notices.clear();
      this.#show(view);
    });
    this.#tabs.set(view, tab);
    byId("tabs").append(tab);
  }

  #show(view: View): void {
    if (view !== this.#view) {
      this.worker.stop();
      void this.#address.keep(this.#view);
    }
    this.#view = view;
    this.#started = true;
    for (const [own, tab] of this.#tabs) {
      tab.setAttribute("aria-current", own === view ? "page" : "false");
    }
    document.title = `gridway: ${view.title}`;
    document.body.dataset["view"] = view.id;
    byId("tools").replaceChildren(view.tools);
    byId("headline").replaceChildren(view.headline);
    byId("panel").replaceChildren(view.panel);
    this.board.show(view.scene);
    this.#changed();
  }

  #changed(): void {
    const view = this.#view;
    view.update();
    this.board.redraw();
    this.#actions.show(view.history);
    showKeys(view.keys);
    this.showCommand();
    if (view.history.editing) this.#address.cancel();
    else this.#address.schedule(view);
  }

  /** Gives a view that is not shown the state that it had before a reload. */
  async #restore(hash: string): Promise<void> {
    try {
      const link = await readLink(hash);
      const view = this.#viewNamed(link.view);
      if (link.fields !== null) view.fromLink(link.fields);
      view.history.forget();
      await this.#address.keep(view);
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
    }
  }

  async #followLink(): Promise<void> {
    this.#address.cancel();
    this.notices.clear();
    byId("link-warning").textContent = "";
    const { hash } = location;
    let view = this.#view;
    try {
      const wanted = hash === "" && this.#started ? await this.#opening : hash;
      if (wanted) {
        const link = await readLink(wanted);
        if (hash !== location.hash) return;
        view = this.#viewNamed(link.view);
        if (link.fields !== null) view.fromLink(link.fields);
      }
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.notices.error(error.message);
    }
    this.#show(view);
    // The address stays as it was given until something changes.
    this.#address.cancel();
  }

  #viewNamed(id: string): View {
    for (const view of this.#tabs.keys()) {
      if (view.id === id) return view;
    }
    throw new LinkError(`This page has no view named "${id}". A newer page may open the link.`);
  }

  #open(files: GridFiles): Promise<void> {
    // Or the file would wait for long work on the grid that it replaces.
    this.worker.stop();
    return this.#view.open(files);
  }

  async #link(): Promise<string | null> {
    const url = await this.#address.write(this.#view);
    if (url === null) this.notices.error(TOO_LARGE);
    return url;
  }

  async #savePicture(): Promise<void> {
    const name = `gridway-${this.#view.id}.png`;
    const content = await picture(this.#view.scene);
    if (content === null) this.notices.error("The browser could not make so large a picture.");
    else save({ name, content });
  }

  #key(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.altKey || takesText(event.target)) return;
    const { history } = this.#view;
    if (history.editing) return;
    const key = keyName(event);
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" && !event.shiftKey) history.undo();
      else if (key === "z" || key === "y") history.redo();
      else return;
    } else if (event.target instanceof HTMLSelectElement || !this.#view.shortcut?.(key)) {
      return;
    }
    event.preventDefault();
  }
}
