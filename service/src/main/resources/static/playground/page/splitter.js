const KEY_STEP_PERCENT = 5;

/**
 * Lets the pointer and the arrow keys move the border between the panes.
 *
 * @param {HTMLElement} splitter
 * @param {HTMLElement} panes
 */
export function enableSplitter(splitter, panes) {
  /** @param {number} wanted */
  const moveTo = (wanted) => {
    const { ariaValueMin, ariaValueMax } = splitter;
    const percent = Math.min(Math.max(wanted, Number(ariaValueMin)), Number(ariaValueMax));
    splitter.ariaValueNow = percent.toFixed(0);
    panes.style.setProperty("--split", `${percent}%`);
  };
  splitter.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  });
  splitter.addEventListener("pointermove", (event) => {
    if (splitter.hasPointerCapture(event.pointerId)) {
      moveTo((100 * event.clientX) / panes.clientWidth);
    }
  });
  splitter.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0;
    moveTo(Number(splitter.ariaValueNow) + direction * KEY_STEP_PERCENT);
  });
}
