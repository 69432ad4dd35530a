// Runs a downloaded lesson, whose every position the server has drawn beforehand.
(() => {
  const { lines, frames } = JSON.parse(document.getElementById("drawn").textContent);
  const stage = document.querySelector(".stage"), guesses = document.querySelectorAll("[name=commit]");
  let [frame] = frames, guess = 0, seen = false;

  // Elements are kept and not replaced, so that marks glide and the focus stays.
  function morph(old, wanted) {
    const children = [...wanted.childNodes];
    while (old.childNodes.length > children.length) old.lastChild.remove();
    children.forEach((child, index) => {
      const kept = old.childNodes[index];
      if (!kept) return old.append(child);
      if (kept.nodeName !== child.nodeName || !child.attributes) return kept.replaceWith(child);
      for (const name of kept.getAttributeNames()) if (!child.hasAttribute(name)) kept.removeAttribute(name);
      for (const { name, value } of child.attributes) kept.setAttribute(name, value);
      morph(kept, child);
    });
  }

  function show(number) {
    frame = frames[number];
    const wanted = document.createElement("template");
    wanted.innerHTML = frame.lines.map((line) => lines[line]).join("\n");
    morph(stage, wanted.content);
    seen ||= frame.settles;
    document.querySelectorAll(".takeaway")[guess].hidden = !seen;
    for (const button of guesses) button.disabled = seen;
  }

  function predict(choice) {
    guess = choice;
    for (const button of guesses) button.setAttribute("aria-pressed", Number(button.value) === choice);
  }

  function startAgain() {
    seen = false;
    show(0);
    predict(0);
    for (const slider of stage.querySelectorAll("input")) slider.value = slider.defaultValue;
    guesses[0].focus();
  }

  addEventListener("input", ({ target }) => show(frame.slid[target.value]));
  addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    if (detail > 1 && button?.matches("[data-once]")) return;
    if (button?.name === "apply") show(frame.pressed[button.value]);
    if (button?.name === "commit") predict(Number(button.value));
    if (button?.name === "again") startAgain();
  });
})();
