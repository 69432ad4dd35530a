// Reveals the steps one at a time, the result last.
(() => {
  const LAST = 5;
  const CLICKER = { PageDown: 1, PageUp: -1 };
  const forward = document.dir === "rtl" ? -1 : 1;
  const ARROWS = { ArrowRight: forward, ArrowLeft: -forward, ArrowDown: 1, ArrowUp: -1 };
  let shown = 0;

  function reveal(change = 0) {
    shown = Math.min(Math.max(shown + change, 0), LAST);
    for (const part of document.querySelectorAll("[data-step]")) {
      part.classList.toggle("unrevealed", part.dataset.step > shown);
      if (change && part.dataset.step == shown) part.scrollIntoView({ block: "nearest" });
    }
  }

  addEventListener("keydown", (event) => {
    // In a field or on a slider, the arrow keys belong to it.
    const change = CLICKER[event.key] ?? (event.target.matches("input") ? 0 : ARROWS[event.key]);
    if (!change || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    reveal(change);
  });
  addEventListener("click", ({ target }) => {
    if (target.dataset.reveal) reveal(Number(target.dataset.reveal));
    if (!("fullscreen" in target.dataset)) return;
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  });
  addEventListener("htmx:after:swap", () => reveal());
  document.querySelector("[data-fullscreen]").hidden = !document.fullscreenEnabled;
  reveal();
})();
