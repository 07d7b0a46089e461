/** A tab list as WAI-ARIA describes it. The tab `#name-tab` shows the panel `#name-view`. */
export class Tabs {
  #tabs;
  #onSelect;
  selected = "";

  /**
   * @param {HTMLElement} list
   * @param {() => void} onSelect
   */
  constructor(list, onSelect) {
    this.#tabs = [...list.querySelectorAll("button")];
    this.#onSelect = onSelect;
    this.#show(this.#tabs[0]);
    this.#tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => this.select(nameOf(tab)));
      tab.addEventListener("keydown", (event) => this.#move(event, index));
    });
  }

  /** @param {string} name */
  select(name) {
    this.#show(this.#tabs.find((tab) => nameOf(tab) === name) ?? this.#tabs[0]);
    this.#onSelect();
  }

  /** @param {HTMLElement} chosen */
  #show(chosen) {
    this.selected = nameOf(chosen);
    for (const tab of this.#tabs) {
      tab.ariaSelected = String(tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      document.getElementById(`${nameOf(tab)}-view`)?.toggleAttribute("hidden", tab !== chosen);
    }
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} from
   */
  #move(event, from) {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    const tab = to === undefined ? undefined : this.#tabs.at(to % this.#tabs.length);
    if (tab) {
      event.preventDefault();
      tab.focus();
      this.select(nameOf(tab));
    }
  }
}

/** @param {HTMLElement} tab */
function nameOf(tab) {
  return tab.id.replace(/-tab$/, "");
}
