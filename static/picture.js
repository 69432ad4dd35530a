// Makes a lesson's picture its control. A drag moves the slider or presses a box, and no more.
(() => {
  const root = document.documentElement, one = (selector) => document.querySelector(selector);
  const calm = matchMedia("(prefers-reduced-motion: reduce)"), GLIDE_MS = 350, DRAG_GLIDE_MS = 80;
  // Kept on the root, because a new picture would wipe them from its own elements.
  const set = (name, value) => root.style.setProperty(name, value);
  const track = () => one(".grip").dataset.track.split(" ").map(Number);

  function placeGrip() {
    if (!one(".grip")) return;
    const { value, min, max } = one("#field-value"), share = (value - min) / (max - min), [x0, y0, x1, y1] = track();
    set("--grip", "block");
    set("--grip-x", `${100 * (x0 + share * (x1 - x0))}%`);
    set("--grip-y", `${100 * (y0 + share * (y1 - y0))}%`);
  }

  function slideTo(clientX, clientY) {
    const box = one(".canvas").getBoundingClientRect(), [x0, y0, x1, y1] = track(), slider = one("#field-value");
    const share = x0 === x1 ? ((clientY - box.top) / box.height - y0) / (y1 - y0) : ((clientX - box.left) / box.width - x0) / (x1 - x0);
    const before = slider.value;
    slider.value = Number(slider.min) + share * (slider.max - slider.min); // It rounds and clamps.
    if (slider.value !== before) slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function follow(start, kind, move, drop) {
    const done = new AbortController();
    const on = (type, act) => addEventListener(type, (event) => event.pointerId === start.pointerId && act(event), { signal: done.signal });
    const end = () => (done.abort(), delete root.dataset.dragging);
    start.preventDefault();
    root.setPointerCapture(start.pointerId);
    root.dataset.dragging = kind;
    on("pointermove", move);
    on("pointerup", (event) => (end(), drop?.(event)));
    on("pointercancel", end);
    move(start);
  }

  function dragGrip(start) {
    // A grip that is taken off its centre does not jump.
    const held = start.target.closest(".grip")?.getBoundingClientRect();
    const [dx, dy] = held ? [held.x + held.width / 2 - start.clientX, held.y + held.height / 2 - start.clientY] : [0, 0];
    follow(start, "grip", ({ clientX, clientY }) => slideTo(clientX + dx, clientY + dy));
  }

  function dragLetter(start) {
    const boxUnder = ({ clientX, clientY }) => document.elementsFromPoint(clientX, clientY).find((x) => x.matches(".boxes .cell"));
    const move = (event) => {
      set("--carried", `${event.pageX - start.pageX}px ${event.pageY - start.pageY}px`);
      root.dataset.dragging = `letter ${boxUnder(event)?.value ?? ""}`;
    };
    follow(start, "letter", move, (event) => boxUnder(event)?.click());
  }

  addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    // A finger anywhere else on the picture scrolls the page.
    if (event.target.closest(event.pointerType === "mouse" ? ".canvas" : ".grip")) dragGrip(event);
    if (event.target.closest(".envelope")) dragLetter(event);
  });

  addEventListener("click", ({ target }) => {
    if (!target.matches("[data-to-check]")) return;
    one("#check").focus({ preventScroll: true });
    one("#check").scrollIntoView({ block: "center", behavior: calm.matches ? "auto" : "smooth" });
  });

  // The stylesheet moves outlines where it can. Labels, and outlines in WebKit, are slid from where they were.
  const glidesOutlines = CSS.supports("d", "path('M0 0')");
  const startOf = (outline) => outline.match(/-?[\d.]+/g).slice(0, 2);
  function glide({ target, attributeName, oldValue }) {
    const now = target.getAttribute(attributeName);
    if (!oldValue || !now || now === oldValue || !target.closest(".canvas") || (attributeName === "d" && glidesOutlines)) return;
    const [was, is] = [oldValue, now].map((value) => ({ x: [value, 0], y: [0, value] })[attributeName] ?? startOf(value));
    const from = `translate(${was[0] - is[0]}px, ${was[1] - is[1]}px)`;
    target.animate({ transform: [from, "none"] }, { duration: root.dataset.dragging ? DRAG_GLIDE_MS : GLIDE_MS, easing: "ease-out", composite: "add" });
  }
  new MutationObserver((changes) => calm.matches || changes.forEach(glide)).observe(document.body, { subtree: true, attributeFilter: ["x", "y", "d"], attributeOldValue: true });

  // The way on comes into view with the mark, and takes the focus from the buttons, which are now disabled.
  let picked = false;
  function showTheWayOn() {
    const outcome = picked && one("#checked .outcome:not([hidden])");
    if (!outcome) return;
    picked = false;
    (outcome.querySelector("a") ?? one("#check")).focus({ preventScroll: true });
    outcome.scrollIntoView({ block: "nearest", behavior: calm.matches ? "auto" : "smooth" });
  }
  addEventListener("click", ({ target }) => (picked ||= target.name === "pick"), { capture: true });

  addEventListener("input", placeGrip);
  // After the page's own listeners, which may move the slider.
  for (const type of ["htmx:after:swap", "lesson:shown"]) addEventListener(type, () => queueMicrotask(() => (placeGrip(), showTheWayOn())));
  addEventListener("pageshow", placeGrip);
  placeGrip();
})();
